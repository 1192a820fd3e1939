// Somebody at a terminal, calling the door.
#pragma once

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {

// What a UTF-8 terminal shows, of the few sequences that the door sends.
class Glass {
public:
    void feed(std::string_view bytes) {
        for (const char byte : bytes) {
            if (!sequence_.empty() || byte == '\x1B') {
                sequence_ += byte;
                if (sequence_.size() > 2 && byte >= '@') {
                    obey(std::exchange(sequence_, ""));
                }
            } else if (byte == '\r' || byte == '\n') {
                byte == '\r' ? column_ = 0 : ++row_;
            } else if (byte == '\a') {
                continue;
            } else if ((byte & 0xC0) == 0x80) {
                rows_[row_][column_ - 1] += byte;
            } else {
                rows_[row_][column_++] = std::string(1, byte);
                fits_ = fits_ && row_ < 24 && column_ < 80;
            }
        }
    }

    // Beside a large board, only the panel.
    std::string text() const {
        std::string all;
        const bool has_board =
            rows_.contains(23) && rows_.at(23).contains(49) && rows_.at(23).at(49) == ">";
        for (const auto& [row, cells] : rows_) {
            for (const auto& [column, cell] : cells) {
                all += has_board && column < 49 ? "" : cell;
            }
            all += '\n';
        }
        return all;
    }

    bool is_at_prompt() const { return row_ == 23 && is_erased_ && sequence_.empty(); }
    bool fits() const { return fits_; }

private:
    void obey(const std::string& sequence) {
        auto& cells = rows_[row_];
        is_erased_ = false;
        if (sequence.back() == 'H') {
            row_ = column_ = 0;
        } else if (sequence.back() == 'C') {
            column_ += std::stoi(sequence.substr(2));
        } else if (sequence.back() == 'K') {
            cells.erase(cells.lower_bound(column_), cells.end());
            is_erased_ =
                std::ranges::any_of(cells, [](const auto& cell) { return cell.second == ">"; });
        }
    }

    std::map<int, std::map<int, std::string>> rows_;
    std::string sequence_;
    int row_ = 0;
    int column_ = 0;
    bool is_erased_ = false;
    bool fits_ = true;
};

// The far end of a door's line.
class Caller {
public:
    enum class Line { Pty, Socket };

    explicit Caller(Line line) {
        if (line == Line::Socket) {
            ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends_.data());
        } else {
            ends_[0] = ::posix_openpt(O_RDWR | O_NOCTTY);
            ::unlockpt(ends_[0]);
            ends_[1] = ::open(::ptsname(ends_[0]), O_RDWR | O_NOCTTY);
        }
        ::fcntl(ends_[0], F_SETFD, FD_CLOEXEC);
    }
    Caller(const Caller&) = delete;
    Caller& operator=(const Caller&) = delete;
    ~Caller() { std::ranges::for_each(ends_, ::close); }

    // The door's standard streams are the line.
    void start(Arguments command) {
        command.insert(
            command.begin(),
            {"bash", "-c", fmt::format(R"(TERM=ansi exec "$@" <&{0} >&{0})", handle()), "bash"});
        door.emplace(Invocation{command});
    }

    void call(const Sysop& sysop, Arguments more) {
        more.insert(more.begin(), {CHESSHIVE_PROGRAM, "--home", sysop.home, "door"});
        start(more);
    }

    int handle() const { return ends_[1]; }
    void hang_up() { ::close(std::exchange(ends_[0], -1)); }

    // Returns all that comes until the text does.
    std::string type(std::string_view keys, std::string_view awaited) {
        REQUIRE(::write(ends_[0], keys.data(), keys.size()) == std::ssize(keys));
        std::string seen;
        std::array<char, 4096> bytes{};
        for (pollfd line{ends_[0], POLLIN, 0};
             seen.find(awaited) == std::string::npos && ::poll(&line, 1, 20'000) > 0;) {
            seen.append(bytes.data(), ::read(ends_[0], bytes.data(), bytes.size()));
        }
        CHECK_CONTAINS(seen, awaited);
        return seen;
    }

    // Returns the screen, once it shows the text and the door waits at its prompt.
    std::string press(std::string_view keys, std::string_view awaited) {
        REQUIRE(::write(ends_[0], keys.data(), keys.size()) == std::ssize(keys));
        std::array<char, 4096> bytes{};
        const auto has_come = [&] {
            return tidy(glass_.text()).find(awaited) != std::string::npos;
        };
        pollfd line{ends_[0], POLLIN, 0};
        for (bool is_first = true;
             ::poll(&line, 1, !is_first && has_come() && glass_.is_at_prompt() ? 0 : 20'000) > 0;
             is_first = false) {
            glass_.feed({bytes.data(),
                         static_cast<std::size_t>(::read(ends_[0], bytes.data(), bytes.size()))});
        }
        INFO(glass_.text());
        CHECK_CONTAINS(tidy(glass_.text()), awaited);
        CHECK(glass_.fits());
        return glass_.text();
    }

    std::optional<Process> door;

private:
    std::array<int, 2> ends_{};
    Glass glass_;
};

}  // namespace chesshive::test
