// From the bytes that a terminal sends to the keys that were pressed.
#pragma once

#include <deque>
#include <optional>
#include <string>

namespace chesshive::door {

struct Key {
    enum class Kind {
        Byte,
        Enter,
        Backspace,
        Escape,
        Up,
        Down,
        Right,
        Left,
        Home,
        End,
        PageUp,
        PageDown,
        Quit
    };

    bool is_arrow() const { return kind >= Kind::Up && kind <= Kind::Left; }

    Kind kind = Kind::Byte;
    char byte = 0;  // of a character, in the terminal's own set

    bool operator==(const Key&) const = default;
};

class KeyReader {
public:
    explicit KeyReader(bool is_telnet) : is_telnet_(is_telnet) {}

    void feed(std::string_view bytes);
    // Nothing more has come for a while, so an escape that began no sequence was the key itself.
    void pause();

    // The characters that wait, if an Enter waits behind them: a line that was pasted or typed
    // ahead.
    std::optional<std::string> line_ahead() const;

    std::deque<Key> keys;

private:
    enum class State {
        Text,
        Escape,
        Sequence,
        FunctionKey,  // of the Linux console, after ESC [ [
        ScanCode,     // after the NUL by which Doorway marks one
        Command,
        Option,
        Subnegotiation
    };

    void take(unsigned char byte);
    void take_text(unsigned char byte);
    void take_in_sequence(char byte);

    bool is_telnet_;
    State state_ = State::Text;
    unsigned char previous_ = 0;
    // Whether Enter may come as CR and NUL, as it does by telnet. Once one has come without, each
    // NUL is Doorway's.
    bool pads_enter_ = true;
    std::string parameters_;  // of the sequence
};

}  // namespace chesshive::door
