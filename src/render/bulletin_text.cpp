#include "render/bulletin_text.hpp"

#include <algorithm>
#include <array>

#include "base/bbs_codes.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "render/phrases.hpp"
#include "tosser/charset.hpp"

namespace chesshive::render {
namespace {

struct Marker {
    char character;
    std::string_view text;
};

// `tidy` leaves none of these in a user's text, and each takes one column when a line is wrapped.
constexpr std::array markers{Marker{'@', "\xEF\xBF\xBE"}, Marker{'|', "\xEF\xBF\xBF"},
                             Marker{'`', "\xE2\x80\xA8"}};

bool ends_an_at_code(std::string_view line) {
    const std::string_view word = line.substr(line.rfind(' ') + 1);
    const std::string_view at_sign = markers.front().text;
    return word.ends_with(at_sign) && word.find(at_sign) < word.size() - at_sign.size();
}

}  // namespace

std::string mark_own_codes(std::string_view literal) {
    std::string marked;
    for (const char& c : literal) {
        const auto* const marker = std::ranges::find(markers, c, &Marker::character);
        marked += marker == markers.end() ? std::string_view{&c, 1} : marker->text;
    }
    return marked;
}

std::string unmark_before_value(std::string_view line) {
    for (const auto& [character, text] : markers) {
        if (line.ends_with(text) && !ends_an_at_code(line)) {
            return std::string{line.substr(0, line.size() - text.size())} + character;
        }
    }
    return std::string{line};
}

std::string bulletin_bytes(std::string_view filled) {
    const std::string wrapped = wrap(filled, columns);
    const auto cp437 = ftn::Charset::cp437();
    std::string bytes;
    std::vector<std::size_t> own;
    for (auto line : split(trim(wrapped), '\n')) {
        for (std::size_t at = 0; at < line.size();) {
            const auto* const marker = std::ranges::find_if(markers, [&](const Marker& each) {
                return line.substr(at).starts_with(each.text);
            });
            if (marker == markers.end()) {
                ++at;
                continue;
            }
            bytes += cp437.approximate(line.substr(0, at));
            own.push_back(bytes.size());
            bytes += marker->character;
            line.remove_prefix(std::exchange(at, 0) + marker->text.size());
        }
        bytes += cp437.approximate(line) + "\r\n";
    }
    return without_bbs_codes(bytes, own);
}

}  // namespace chesshive::render
