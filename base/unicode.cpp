#include "base/unicode.hpp"

#include <algorithm>
#include <clocale>
#include <codecvt>
#include <cwchar>
#include <locale>

#include "base/text.hpp"

namespace chesshive {
namespace {

using Converter = std::wstring_convert<std::codecvt_utf8<wchar_t>>;

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

std::wstring decode(std::string_view text) {
    static const std::codecvt_utf8<wchar_t> utf8;
    std::wstring wide(text.size(), L'?');
    const char* from = text.data();
    const char* const end = from + text.size();
    wchar_t* to = wide.data();
    while (from != end) {
        std::mbstate_t state{};
        utf8.in(state, from, end, from, to, wide.data() + wide.size(), to);
        if (from != end) {
            ++from;
            ++to;
        }
    }
    wide.resize(to - wide.data());
    std::ranges::replace_if(
        wide, [](wchar_t c) { return c >= 0xD800 && c <= 0xDFFF; }, L'?');
    return wide;
}

bool is_control(wchar_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

bool is_wide_space(wchar_t c) {
    return c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x3000;
}

template <class Change>
std::string change_each(std::string_view text, Change change) {
    if (is_ascii(text)) {
        std::string narrow{text};
        std::ranges::transform(narrow, narrow.begin(),
                               [&](char c) { return static_cast<char>(change(c)); });
        return narrow;
    }
    auto wide = decode(text);
    std::ranges::transform(wide, wide.begin(), change);
    return Converter{}.to_bytes(wide);
}

wchar_t lower(wchar_t c) {
    if (c < 0x80) {
        return static_cast<unsigned char>(ascii_lower(static_cast<char>(c)));
    }
    static const std::locale unicode{"C.UTF-8"};
    // By way of the capital, so that both Greek sigmas fold alike.
    return std::tolower(std::toupper(c, unicode), unicode);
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

std::size_t columns_of(std::string_view character) {
    if (is_ascii(character)) {
        return 1;
    }
    static const locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = ::uselocale(unicode);
    const int width = ::wcwidth(decode(character).front());
    ::uselocale(before);
    return width < 0 ? 1 : width;
}

std::size_t count_characters(std::string_view text) {
    return text.size() - std::ranges::count_if(text, is_continuation);
}

std::string printable(std::string_view text) {
    return change_each(text, [](wchar_t c) { return is_control(c) ? L' ' : c; });
}

std::string tidy(std::string_view text) {
    auto line =
        change_each(text, [](wchar_t c) { return is_control(c) || is_wide_space(c) ? L' ' : c; });
    const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
    line.erase(std::unique(line.begin(), line.end(), both_spaces), line.end());
    return std::string{trim(line)};
}

std::string wrap(std::string_view text, std::size_t columns) {
    std::vector<std::string> lines;
    for (auto line : split(text, '\n')) {
        const std::string indent(std::min({line.find_first_not_of(' '), line.size(), columns / 2}),
                                 ' ');
        line = trim(line);
        const std::size_t room = columns - indent.size();
        while (count_characters(line) > room && line.find('\x1B') == std::string_view::npos &&
               !(line.starts_with("http") && words(line).size() == 1)) {
            std::size_t end = 0;
            for (std::size_t count = 0; count < room || is_continuation(line[end]); ++end) {
                count += is_continuation(line[end]) ? 0 : 1;
            }
            end = std::min(end, line.rfind(' ', end));
            lines.push_back(indent + std::string{trim(line.substr(0, end))});
            line = trim(line.substr(end));
        }
        lines.push_back(line.empty() ? "" : indent + std::string{line});
    }
    return join(lines, "\n");
}

std::string pad(std::string_view text, std::size_t columns) {
    return std::string{text}.append(columns - std::min(columns, count_characters(text)), ' ');
}

std::string fold_case_and_spacing(std::string_view text) {
    auto folded = change_each(tidy(text), lower);
    std::erase(folded, ' ');
    return folded;
}

}  // namespace chesshive
