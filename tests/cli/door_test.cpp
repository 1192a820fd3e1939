#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

#include <regex>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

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
    void call(const Sysop& sysop, Arguments more) {
        more.insert(more.begin(),
                    {"bash", "-c", fmt::format(R"(TERM=ansi exec "$@" <&{0} >&{0})", handle()),
                     "bash", CHESSHIVE_PROGRAM, "--home", sysop.home, "door"});
        door.emplace(Invocation{more});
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

    std::optional<Process> door;

private:
    std::array<int, 2> ends_{};
};

Path drop_file(const Sysop& sysop, int comm_type, int handle, int minutes, int emulation) {
    write_file(
        sysop.scratch / "door32.sys",
        fmt::format("{}\r\n{}\r\n38400\r\nBBS\r\n1\r\nGeorg\r\nJ\x94rg\r\n100\r\n{}\r\n{}\r\n1\r\n",
                    comm_type, handle, minutes, emulation));
    return sysop.scratch.path();
}

TEST_CASE(
    "a player types a move, makes one by cursor, replays, and leaves the terminal as it was") {
    const Sysop sysop;
    Caller caller{Caller::Line::Pty};
    caller.call(sysop, {"--player", "Ann"});
    caller.type("", "Q quit");
    const std::string screen = caller.type("3\r", "Q goes back.\x1B[0m\x1B[K\r\n");
    const auto last = screen.substr(screen.rfind("\x1B[H"));
    const auto plain = std::regex_replace(last, std::regex{"\x1B\\[[0-9;]*[A-Za-z]|\r"}, "");
    CHECK(split(plain, '\n').size() == 24);
    for (const auto line : split(plain, '\n')) {
        CHECK(count_characters(line) < 80);
    }
    caller.type("e5\r", "is illegal");
    caller.type("Nf4\b3\r", "You played 1. Nf3");
    caller.type("\x1B[A\r\x1B[B\x1B[B\r", "> e5");
    caller.type("\r", "You played 1...e5");
    caller.type("<", "ply 1 of 2");
    caller.type("q\rl\r", "Most moves");
    caller.type("q\rs\r", "Favourite piece");
    caller.type("\rn\r", "no notices");
    caller.type("\rhistory 3\r", "1...e5 by Ann");
    caller.type("\rq\r", "Goodbye");
    CHECK(caller.door->wait().exit_code == 0);

    termios settings{};
    ::tcgetattr(caller.handle(), &settings);
    CHECK((settings.c_lflag & ECHO) != 0);
    CHECK_CONTAINS(read_file(sysop.home / "site/games/3.html"), "1...e5");
}

TEST_CASE("a telnet caller is named by DOOR32.SYS, sees others move, and may hang up") {
    const Sysop sysop;
    Caller caller{Caller::Line::Socket};
    caller.door.emplace(Invocation{{CHESSHIVE_PROGRAM, "--home", sysop.home, "door",
                                    drop_file(sysop, 2, caller.handle(), 30, 1)}});
    CHECK_CONTAINS(caller.type("\xFF\xFD\x01\xFF\xFA\x18xterm\xFF\xF0", "J\x94rg"), "30 min");
    caller.type(std::string{"1\r\0", 3}, "\xDC\xDC");
    sysop({"move", "1", "d4", "--player", "\x1B]0;x\aEve\xC2\x9B"});
    const std::string seen = caller.type("", "Eve");
    CHECK_LACKS(seen, "\x1B]");
    CHECK_LACKS(seen, "\a");
    caller.type("d5\r\n", "You played");
    caller.hang_up();
    CHECK(caller.door->wait().exit_code == 0);
    CHECK(sysop.json({"show", "1"})["moves"][1]["player_name"] == "Jörg");
}

TEST_CASE("a plain terminal gets no escapes, and the door closes on time or idleness") {
    const Sysop sysop;
    sysop.configure("door_idle_seconds = 1");
    const auto [minutes, farewell] =
        GENERATE(table<int, std::string>({{0, "time is up"}, {9, "Nothing has been typed"}}));
    Caller caller{Caller::Line::Socket};
    caller.call(sysop, {drop_file(sysop, 0, 0, minutes, 0) / "DOOR32.SYS"});
    const std::string seen = caller.type("1\r", farewell);
    CHECK(is_ascii(seen));
    CHECK_LACKS(seen, "\x1B");
    CHECK(caller.door->wait().exit_code == 0);
}

TEST_CASE("a drop file that is wrong is refused by its line") {
    const Sysop sysop;
    CHECK_CONTAINS(sysop.attempt({"door", drop_file(sysop, 7, 0, 9, 1)}).errors, "line 1");
}

}  // namespace
}  // namespace chesshive::test
