#include "door/keys.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace chesshive::door {
namespace {

using Kind = Key::Kind;

// RFC 854
constexpr unsigned char interpret_as_command = 255;
constexpr unsigned char first_option_verb = 251;
constexpr unsigned char subnegotiation_begins = 250;
constexpr unsigned char subnegotiation_ends = 240;

struct Spelling {
    Kind kind;
    char scan_code;
    std::string_view letters;  // any of which ends its sequence
    std::string_view digits;   // any of which does so with a tilde
};

// K, V and U are from the terminals for BBSes, and 7 and 8 from rxvt.
constexpr std::array spellings{
    Spelling{Kind::Up, 'H', "A"},          Spelling{Kind::Down, 'P', "B"},
    Spelling{Kind::Right, 'M', "C"},       Spelling{Kind::Left, 'K', "D"},
    Spelling{Kind::Home, 'G', "H", "17"},  Spelling{Kind::End, 'O', "FK", "48"},
    Spelling{Kind::PageUp, 'I', "V", "5"}, Spelling{Kind::PageDown, 'Q', "U", "6"}};

template <class Fits>
void add_key(std::deque<Key>& keys, Fits fits) {
    if (const auto found = std::ranges::find_if(spellings, fits); found != spellings.end()) {
        keys.push_back({found->kind});
    }
}

}  // namespace

void KeyReader::feed(std::string_view bytes) {
    for (const unsigned char byte : bytes) {
        pads_enter_ = pads_enter_ && (previous_ != '\r' || byte == '\0');
        take(byte);
        previous_ = byte;
    }
}

void KeyReader::pause() {
    pads_enter_ = pads_enter_ && previous_ != '\r';
    if (state_ == State::Escape) {
        keys.push_back({Kind::Escape});
    }
    if (state_ == State::Escape || state_ == State::ScanCode) {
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
                parameters_.clear();
                return;
            }
            pause();
            return take_text(byte);
        case State::Sequence:
            return take_in_sequence(static_cast<char>(byte));
        case State::ScanCode:
            state_ = State::Text;
            return byte < ' ' ? take_text(byte) : add_key(keys, [&](const Spelling& each) {
                return each.scan_code == static_cast<char>(byte);
            });
        case State::Command:
            state_ = byte == subnegotiation_begins ? State::Subnegotiation
                     : byte >= first_option_verb && byte != interpret_as_command ? State::Option
                                                                                 : State::Text;
            return;
        case State::FunctionKey:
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
    } else if (byte == '\0' && (previous_ != '\r' || !(pads_enter_ || is_telnet_))) {
        state_ = State::ScanCode;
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

// rxvt ends a shifted key with a dollar sign.
void KeyReader::take_in_sequence(char byte) {
    constexpr std::size_t parameter_bytes = 8;
    if (static_cast<unsigned char>(byte) < '@' && byte != '$') {
        parameters_.append(parameters_.size() < parameter_bytes ? 1 : 0, byte);
        return;
    }
    state_ = byte == '[' && parameters_.empty() ? State::FunctionKey : State::Text;
    const auto number = cut(parameters_, ';').first;
    add_key(keys, [&](const Spelling& each) {
        return byte == '~' ? number.size() == 1 && each.digits.find(number) != std::string::npos
                           : each.letters.find(byte) != std::string::npos;
    });
}

}  // namespace chesshive::door
