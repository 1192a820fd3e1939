#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace chesshive {
namespace {

using Character = utf8proc_int32_t;

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

// Takes one character from a text that is not empty. A byte that is not UTF-8 is a question mark.
Character take_character(std::string_view& text) {
    Character character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &character);
    text.remove_prefix(length > 0 ? length : 1);
    return length > 0 ? character : '?';
}

constexpr bool is_control(Character c) {
    if (c < 0xA0) {
        return c < 0x20 || c >= 0x7F;
    }
    return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF ||
           c == 0xFFFE || c == 0xFFFF;
}

constexpr bool is_wide_space(Character c) {
    return c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x3000;
}

template <class Change>
std::string change_each(std::string_view text, Change change) {
    if (is_ascii(text)) {
        std::string narrow{text};
        std::transform(narrow.begin(), narrow.end(), narrow.begin(),
                       [&](char c) { return static_cast<char>(change(c & 0x7F)); });
        return narrow;
    }
    std::string changed;
    while (!text.empty()) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto length = utf8proc_encode_char(change(take_character(text)), bytes.data());
        changed.append(bytes.begin(), bytes.begin() + length);
    }
    return changed;
}

// Never less than one character.
std::size_t bytes_that_fit(std::string_view line, std::size_t columns) {
    std::size_t bytes = 0;
    for (std::size_t width = 0; !line.empty();) {
        const auto piece = take_piece(line);
        width += width_of(piece);
        if (width > columns && bytes > 0) {
            break;
        }
        bytes += piece.size();
    }
    return bytes;
}

// By way of the capital, so that both Greek sigmas fold alike.
Character lower(Character c) {
    return c < 0x80 ? ascii_lower(static_cast<char>(c)) : utf8proc_tolower(utf8proc_toupper(c));
}

}  // namespace

std::string_view clamp_bytes(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) {
        return text;
    }
    while (bytes > 0 && is_continuation(text[bytes])) {
        --bytes;
    }
    return text.substr(0, bytes);
}

std::string_view first_character(std::string_view text) {
    return {text.begin(), std::find_if_not(text.begin() + 1, text.end(), is_continuation)};
}

std::string_view take_piece(std::string_view& line) {
    const auto piece = line.front() == '\x1B'
                           ? line.substr(0, std::min(line.find('m'), line.size() - 1) + 1)
                           : first_character(line);
    line.remove_prefix(piece.size());
    return piece;
}

std::size_t width_of(std::string_view line) {
    std::size_t width = 0;
    while (!line.empty()) {
        if (auto piece = take_piece(line); piece.front() != '\x1B') {
            width += is_ascii(piece) ? 1 : utf8proc_charwidth(take_character(piece));
        }
    }
    return width;
}

std::size_t count_characters(std::string_view text) {
    return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

std::string well_formed(std::string_view text) {
    return change_each(text, [](Character c) { return c; });
}

std::string printable(std::string_view text) {
    return change_each(text, [](Character c) { return is_control(c) ? ' ' : c; });
}

std::string tidy(std::string_view text) {
    auto line =
        change_each(text, [](Character c) { return is_control(c) || is_wide_space(c) ? ' ' : c; });
    const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
    line.erase(std::unique(line.begin(), line.end(), both_spaces), line.end());
    line.erase(line.find_last_not_of(' ') + 1);
    line.erase(0, line.starts_with(' ') ? 1 : 0);
    return line;
}

std::string wrap(std::string_view text, std::size_t columns) {
    std::vector<std::string> lines;
    for (auto line : split(text, '\n')) {
        const std::string indent(std::min({line.find_first_not_of(' '), line.size(), columns / 2}),
                                 ' ');
        line = trim(line);
        const std::size_t room = columns - indent.size();
        const bool is_link = line.starts_with("http") && words(line).size() == 1;
        for (std::size_t end = 0; !is_link && (end = bytes_that_fit(line, room)) < line.size();) {
            end = std::min(end, line.rfind(' ', end));
            lines.push_back(indent + std::string{trim(line.substr(0, end))});
            line = trim(line.substr(end));
        }
        lines.push_back(line.empty() ? "" : indent + std::string{line});
    }
    return join(lines, "\n");
}

std::string pad(std::string_view text, std::size_t columns) {
    return std::string{text}.append(columns - std::min(columns, width_of(text)), ' ');
}

std::string fold_case_and_spacing(std::string_view text) {
    auto folded = change_each(tidy(text), lower);
    std::erase(folded, ' ');
    return folded;
}

}  // namespace chesshive
