#include "door/terminal.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "base/bbs_codes.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::door {
namespace {

// A line that takes nothing for this long is dead.
constexpr Duration longest_stall{30};
// Twice what Synchronet reads of one.
constexpr std::size_t longest_code = 256;

volatile std::sig_atomic_t is_signalled = 0;

bool await(int descriptor, short event, Milliseconds patience) {
    pollfd watched{descriptor, event, 0};
    return ::poll(&watched, 1, static_cast<int>(patience.count())) > 0;
}

}  // namespace

Terminal::Terminal(std::optional<int> handle, bool is_telnet, Emulation emulation)
    : input_(handle.value_or(STDIN_FILENO)),
      output_(handle.value_or(STDOUT_FILENO)),
      emulation_(emulation),
      charset_(is_utf8() ? ftn::Charset::utf8() : ftn::Charset::cp437()),
      reader_(is_telnet) {
    std::signal(SIGPIPE, SIG_IGN);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        std::signal(signal, [](int /*signal*/) { is_signalled = 1; });
    }
    if (termios raw{}; ::tcgetattr(input_, &raw) == 0) {
        settings_ = raw;
        ::cfmakeraw(&raw);
        ::tcsetattr(input_, TCSANOW, &raw);
    }
    if (is_telnet) {
        // WILL ECHO and WILL SUPPRESS-GO-AHEAD, which make a client send each key as it is pressed.
        send("\xFF\xFB\x01\xFF\xFB\x03");
    }
}

Terminal::~Terminal() {
    if (settings_) {
        ::tcsetattr(input_, TCSANOW, &*settings_);
    }
}

bool Terminal::has_hung_up() const {
    return is_gone_ || is_signalled != 0;
}

// A character that the terminal lacks becomes a question mark for each column that it would take.
std::string Terminal::encode(std::string_view text) const {
    std::string bytes;
    while (!text.empty()) {
        const auto character = first_character(text);
        text.remove_prefix(character.size());
        if (is_utf8() || is_ascii(character)) {
            bytes += character == "\n" ? "\r\n" : character;
            continue;
        }
        // 0xFF is a space in CP437, and a command to telnet.
        const std::string own = has_ansi() ? ftn::to_cp437(character) : "?";
        bytes += own == "?" || own == "\xFF" ? std::string(width_of(character), '?') : own;
    }
    return bytes;
}

void Terminal::write(std::string_view text) {
    std::string bytes = without_bbs_codes(encode(text));
    // Keys are echoed one at a time. A space that is taken back keeps them from making a code.
    if (!find_bbs_codes(last_word_ + bytes).empty()) {
        bytes.insert(0, " \b");
    }
    last_word_ += bytes;
    last_word_.erase(0, last_word_.rfind(' ') + 1);
    last_word_.erase(0, last_word_.size() - std::min(last_word_.size(), longest_code));
    send(bytes);
}

void Terminal::send(std::string_view bytes) {
    while (!bytes.empty() && !is_gone_) {
        const auto count = await(output_, POLLOUT, longest_stall)
                               ? ::write(output_, bytes.data(), bytes.size())
                               : 0;
        is_gone_ = count == 0 || (count < 0 && errno != EAGAIN);
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

std::optional<Key> Terminal::read_key(Milliseconds patience) {
    if (reader_.keys.empty() && await(input_, POLLIN, patience)) {
        last_read_ = std::chrono::steady_clock::now();
        std::array<char, 256> bytes{};
        const auto count = ::read(input_, bytes.data(), bytes.size());
        is_gone_ = is_gone_ || count == 0 || (count < 0 && errno != EAGAIN);
        reader_.feed({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
    } else if (reader_.keys.empty() && std::chrono::steady_clock::now() - last_read_ >= moment) {
        reader_.pause();
    }
    if (reader_.keys.empty()) {
        return std::nullopt;
    }
    const Key key = reader_.keys.front();
    reader_.keys.pop_front();
    return key;
}

// Keys wait here while the far end is busy, so that what it writes is always taken.
void Terminal::relay(int socket) {
    std::array<char, 4'096> bytes{};
    std::string typed;
    for (bool is_typing = true; !has_hung_up();) {
        std::array watched{pollfd{is_typing && typed.empty() ? input_ : -1, POLLIN, 0},
                           pollfd{socket, POLLIN, 0},
                           pollfd{typed.empty() ? -1 : socket, POLLOUT, 0}};
        ::poll(watched.data(), watched.size(), static_cast<int>(moment.count()));
        const auto& [keys, screen, room] = watched;
        if (screen.revents != 0) {
            const auto count = ::read(socket, bytes.data(), bytes.size());
            if (count <= 0) {
                return;
            }
            send({bytes.data(), static_cast<std::size_t>(count)});
        } else if (room.revents != 0) {
            const auto count = ::send(socket, typed.data(), typed.size(), MSG_DONTWAIT);
            typed.erase(0, std::max<ssize_t>(count, 0));
        } else if (keys.revents != 0) {
            const auto count = ::read(input_, bytes.data(), bytes.size());
            typed.assign(bytes.data(), std::max<ssize_t>(count, 0));
            if (count == 0 || (count < 0 && errno != EAGAIN)) {
                is_typing = false;
                ::shutdown(socket, SHUT_WR);
            }
        }
    }
}

}  // namespace chesshive::door
