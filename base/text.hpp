// Small operations on text. All text inside the program is UTF-8.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chesshive {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr char ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr char ascii_upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::string ascii_lower(std::string_view text);
std::string ascii_upper(std::string_view text);
bool is_ascii(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);

// Windows editors put one before UTF-8.
constexpr std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// What stands before and after the first separator. Without one, the second half is empty.
std::pair<std::string_view, std::string_view> cut(std::string_view text, char separator);

// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// The pieces between runs of ASCII white space.
std::vector<std::string_view> words(std::string_view text);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

// "1 game", "2 games", "3 plies".
std::string counted(std::size_t count, std::string_view noun);

// The known word that this one is most likely a slip for, ignoring case, and how many letters
// would have to be added, dropped, changed or swapped.
std::pair<std::string_view, std::size_t> nearest(std::string_view word,
                                                 const std::vector<std::string_view>& known);

// The number that the whole text spells, if it fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
    Number number{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, base);
    return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

}  // namespace chesshive
