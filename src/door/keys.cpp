#include "door/keys.hpp"

namespace chesshive::door {
namespace {

using Kind = Key::Kind;

// RFC 854
constexpr unsigned char interpret_as_command = 255;
constexpr unsigned char first_option_verb = 251;
constexpr unsigned char subnegotiation_begins = 250;
constexpr unsigned char subnegotiation_ends = 240;

}  // namespace

void KeyReader::feed(std::string_view bytes) {
    for (const unsigned char byte : bytes) {
        take(byte);
        previous_ = byte;
    }
}

void KeyReader::pause() {
    if (state_ == State::Escape) {
        keys.push_back({Kind::Escape});
        state_ = State::Text;
    }
}

std::optional<std::string> KeyReader::line_ahead() const {
    std::string line;
    for (const Key key : keys) {
        if (key.kind != Kind::Byte) {
            return key.kind == Kind::Enter ? std::optional{line} : std::nullopt;
        }
        line += key.byte;
    }
    return std::nullopt;
}

void KeyReader::take(unsigned char byte) {
    switch (state_) {
        case State::Text:
            return take_text(byte);
        case State::Escape:
            if (byte == '[' || byte == 'O') {
                state_ = State::Sequence;
                return;
            }
            pause();
            return take_text(byte);
        case State::Sequence:
            return byte >= '@' ? end_sequence(static_cast<char>(byte)) : void();
        case State::Command:
            state_ = byte == subnegotiation_begins ? State::Subnegotiation
                     : byte >= first_option_verb && byte != interpret_as_command ? State::Option
                                                                                 : State::Text;
            return;
        case State::Option:
            state_ = State::Text;
            return;
        case State::Subnegotiation:
            if (previous_ == interpret_as_command && byte == subnegotiation_ends) {
                state_ = State::Text;
            }
    }
}

void KeyReader::take_text(unsigned char byte) {
    if (byte == interpret_as_command && is_telnet_) {
        state_ = State::Command;
    } else if (byte == '\x1B') {
        state_ = State::Escape;
    } else if (byte == '\r' || (byte == '\n' && previous_ != '\r')) {
        keys.push_back({Kind::Enter});
    } else if (byte == '\b' || byte == '\x7F') {
        keys.push_back({Kind::Backspace});
    } else if (byte == '\x03' || byte == '\x04') {
        keys.push_back({Kind::Quit});
    } else if (byte >= ' ' || byte == '\t') {
        keys.push_back({Kind::Byte, static_cast<char>(byte)});
    }
}

// Terminals spell Home and End in several ways: ESC[H, ESC[F, ESC[K, ESC[1~ and ESC[4~. Those
// for BBSes send ESC[V and ESC[U for the page keys.
void KeyReader::end_sequence(char last) {
    state_ = State::Text;
    const char name = last == '~' ? static_cast<char>(previous_) : last;
    if (name >= 'A' && name <= 'D') {
        keys.push_back({static_cast<Kind>(static_cast<int>(Kind::Up) + name - 'A')});
    } else if (name == 'H' || name == '1') {
        keys.push_back({Kind::Home});
    } else if (name == 'F' || name == 'K' || name == '4') {
        keys.push_back({Kind::End});
    } else if (name == 'V' || name == '5') {
        keys.push_back({Kind::PageUp});
    } else if (name == 'U' || name == '6') {
        keys.push_back({Kind::PageDown});
    }
}

}  // namespace chesshive::door
