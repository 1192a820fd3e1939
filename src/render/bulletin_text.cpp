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

// No UTF-8 has this byte.
constexpr char value_marker = '\xFF';

bool ends_an_at_code(std::string_view text) {
    const std::string_view word = text.substr(text.find_last_of(" \n") + 1);
    const std::string_view at_sign = markers.front().text;
    return word.ends_with(at_sign) && word.find(at_sign) < word.size() - at_sign.size();
}

// A character that a value follows, as in "|{{name}}", loses its marker unless it ends a code.
std::string unmark_before_values(std::string_view filled) {
    std::string text;
    for (const char c : filled) {
        if (c != value_marker) {
            text += c;
        } else if (!ends_an_at_code(text)) {
            for (const auto& [character, marker] : markers) {
                if (text.ends_with(marker)) {
                    text.replace(text.size() - marker.size(), marker.size(), 1, character);
                }
            }
        }
    }
    return text;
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

std::string mark_value(std::string_view value) {
    return value_marker + std::string{value};
}

std::string bulletin_bytes(std::string_view filled) {
    const std::string wrapped = wrap(unmark_before_values(filled), columns);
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
            bytes += ftn::to_cp437(line.substr(0, at));
            own.push_back(bytes.size());
            bytes += marker->character;
            line.remove_prefix(std::exchange(at, 0) + marker->text.size());
        }
        bytes += ftn::to_cp437(line) + "\r\n";
    }
    return without_bbs_codes(bytes, own);
}

}  // namespace chesshive::render
