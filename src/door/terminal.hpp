// The caller's terminal, on standard input and output or on an inherited socket.
#pragma once

#include <termios.h>

#include "base/time.hpp"
#include "door/keys.hpp"
#include "tosser/charset.hpp"

namespace chesshive::door {

enum class Emulation { Ascii, Cp437, Utf8 };

class Terminal {
public:
    // An escape that nothing follows for so long is the key itself.
    static constexpr Milliseconds moment{250};

    Terminal(std::optional<int> handle, bool is_telnet, Emulation emulation);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    // UTF-8, in lines ended by '\n'. A BBS that passes it on finds no code of its own in it.
    void write(std::string_view text);
    // Nothing if no key comes in that time.
    std::optional<Key> read_key(Milliseconds patience = moment);
    std::optional<std::string> line_ahead() const { return reader_.line_ahead(); }
    // Copies bytes both ways, unchanged, until the socket closes or the line drops.
    void relay(int socket);
    std::string decode(std::string_view bytes) const { return charset_.decode(bytes); }

    bool has_ansi() const { return emulation_ != Emulation::Ascii; }
    bool is_utf8() const { return emulation_ == Emulation::Utf8; }
    // The line has dropped, or a signal has asked the program to end.
    bool has_hung_up() const;

private:
    std::string encode(std::string_view text) const;
    void send(std::string_view bytes);

    int input_;
    int output_;
    Emulation emulation_;
    ftn::Charset charset_;
    KeyReader reader_;
    std::chrono::steady_clock::time_point last_read_;
    std::optional<termios> settings_;
    std::string last_word_;  // what has been written since the last space
    bool is_gone_ = false;
};

}  // namespace chesshive::door
