#include "tosser/charset.hpp"

#include <algorithm>
#include <array>
#include <numeric>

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

struct Family {
    std::string_view prefix;
    std::string_view numbers;
};

// Control lines are ASCII, which rules out the sets, such as EBCDIC's, that move it.
constexpr std::array<Family, 3> families{{
    {"CP",
     "367 437 737 770 771 772 773 774 775 813 819 850 851 852 855 856 857 858 860 861 862 863 864 "
     "865 866 868 869 874 878 891 901 902 903 904 912 913 914 915 916 920 921 922 923 932 936 943 "
     "949 950 964 970 1004 1006 1008 1046 1089 1098 1124 1125 1129 1131 1133 1161 1162 1163 1167 "
     "1208 1250 1251 1252 1253 1254 1255 1256 1257 1258 1282 1361 1363 1383 1386 4909 5347 9066 "
     "9448 10007 33722"},
    {"ISO-8859-", "1 2 3 4 5 6 7 8 9 10 11 13 14 15 16"},
    {"WINDOWS-",
     "437 720 737 775 850 852 855 857 858 861 862 866 869 874 932 936 949 950 1250 1251 1252 1253 "
     "1254 1255 1256 1257 1258 10000 10006 10007 10029 10081 20127 20866 21866 28592 28593 28594 "
     "28595 28596 28597 28598 28599 28603 28605 51949 54936 57002 57003 57004 57005 57006 57007 "
     "57008 57009 57010 57011 65000 65001"},
}};

}  // namespace

std::optional<Charset> Charset::parse(std::string_view text) {
    const std::string name = ascii_upper(cut(trim(text), ' ').first);
    for (const auto& known : aliases) {
        if (name == known.alias || name == known.name) {
            return Charset{std::string{known.name}};
        }
    }
    for (const auto& [prefix, numbers] : families) {
        if (name.starts_with(prefix) &&
            std::ranges::count(words(numbers), name.substr(prefix.size())) > 0) {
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

// Text that is all ASCII means the same in every set, though a few, such as CP943, have a sign of
// their own in place of a backslash.
std::string Charset::decode(std::string_view bytes) const {
    return *this == utf8() || is_ascii(bytes)
               ? well_formed(bytes)
               : conv::to_utf<char>(bytes.begin(), bytes.end(), name_);
}

std::optional<std::string> Charset::encode(std::string_view text) const {
    try {
        return is_ascii(text) ? std::string{text}
                              : conv::from_utf(text.begin(), text.end(), name_, conv::stop);
    } catch (const conv::conversion_error&) {
        return std::nullopt;
    }
}

// The library can leave a character out, but cannot put another in its place.
std::string to_cp437(std::string_view text) {
    static const std::wstring characters = [] {
        std::string bytes(256, '\0');
        std::iota(bytes.begin(), bytes.end(), '\0');
        return conv::to_utf<wchar_t>(bytes, "CP437");
    }();
    std::string bytes;
    for (const wchar_t character : conv::utf_to_utf<wchar_t>(well_formed(text))) {
        const auto byte = characters.find(character);
        bytes += byte == std::wstring::npos ? '?' : static_cast<char>(byte);
    }
    return bytes;
}

}  // namespace chesshive::ftn
