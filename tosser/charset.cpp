#include "tosser/charset.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <boost/locale/encoding.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::ftn {
namespace {

namespace conv = boost::locale::conv;

struct Alias {
    std::string_view alias;
    std::string_view name;
};

// Where one name has several aliases, the first is the one that we write.
constexpr std::array<Alias, 16> aliases{{
    {"UTF-8", "UTF-8"},
    {"UTF8", "UTF-8"},
    {"CP437", "CP437"},
    {"CP866", "CP866"},
    {"+7_FIDO", "CP866"},
    {"+7", "CP866"},
    {"FIDO7", "CP866"},
    {"CP10000", "MACINTOSH"},
    {"MAC", "MACINTOSH"},
    {"LATIN-1", "ISO-8859-1"},
    {"LATIN1", "ISO-8859-1"},
    {"LATIN-2", "ISO-8859-2"},
    {"LATIN-5", "ISO-8859-9"},
    {"LATIN-9", "ISO-8859-15"},
    {"KOI8-R", "KOI8-R"},
    {"KOI8-U", "KOI8-U"},
}};

// Nothing if the name is unknown, or a character cannot be converted.
std::optional<std::string> convert(std::string_view text, const std::string& from,
                                   const std::string& to) {
    try {
        return conv::between(text.begin(), text.end(), to, from, conv::stop);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<Charset> Charset::parse(std::string_view text) {
    const std::string name = ascii_upper(cut(trim(text), ' ').first);
    for (const auto& known : aliases) {
        if (name == known.alias || name == known.name) {
            return Charset{std::string{known.name}};
        }
    }
    // Control lines are ASCII, which rules out the sets, such as EBCDIC's, that move it.
    constexpr std::string_view probe = "MOVE 1 e4";
    for (const std::string_view family : {"CP", "ISO-8859-", "WINDOWS-"}) {
        if (name.starts_with(family) && parse_number<std::uint16_t>(name.substr(family.size())) &&
            convert(probe, name, "UTF-8") == probe) {
            return Charset{name};
        }
    }
    return std::nullopt;
}

std::string Charset::label() const {
    const auto* const known = std::ranges::find(aliases, name_, &Alias::name);
    return std::string{known == aliases.end() ? name_ : known->alias} +
           (*this == utf8() ? " 4" : " 2");
}

std::string Charset::decode(std::string_view bytes) const {
    return *this == utf8() || is_ascii(bytes)
               ? well_formed(bytes)
               : conv::to_utf<char>(bytes.begin(), bytes.end(), name_);
}

std::optional<std::string> Charset::encode(std::string_view text) const {
    return is_ascii(text) ? std::string{text} : convert(text, "UTF-8", name_);
}

std::string Charset::approximate(std::string_view text) const {
    if (auto whole = encode(text)) {
        return *std::move(whole);
    }
    std::string result;
    while (!text.empty()) {
        const auto character = first_character(text);
        result += encode(character).value_or("?");
        text.remove_prefix(character.size());
    }
    return result;
}

}  // namespace chesshive::ftn
