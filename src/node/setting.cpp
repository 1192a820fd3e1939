#include "node/setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/parsers.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::node {

std::string SettingValue::where(bool is_right, std::string_view expected) const {
    if (!is_right) {
        throw std::invalid_argument{fmt::format("\"{}\" is not {}", text, expected)};
    }
    return text;
}

Path SettingValue::path() const {
    return (home / where(!text.empty(), "a path")).lexically_normal();
}

std::vector<std::string> SettingValue::command() const {
    auto arguments = boost::program_options::split_unix(text, " \t", "'\"", "");
    where(!arguments.empty(), "a command");
    return arguments;
}

std::string SettingValue::url() const {
    where((text.starts_with("http://") || text.starts_with("https://")) && is_ascii(text) &&
              words(text).size() == 1,
          "an address such as https://bbs.example.org/chess");
    return text.substr(0, text.find_last_not_of('/') + 1);
}

std::string SettingValue::secret() const {
    if (text.size() < 16) {
        throw std::invalid_argument{"it needs at least 16 characters"};
    }
    return text;
}

int SettingValue::number(int least, int greatest) const {
    const auto number = parse_number<int>(text);
    return require(number >= least && number <= greatest ? number : std::nullopt,
                   fmt::format("a whole number from {} to {}", least, greatest));
}

bool SettingValue::flag() const {
    const auto is_one_of = [&](std::initializer_list<std::string_view> spellings) {
        return std::ranges::count(spellings, ascii_lower(text)) > 0;
    };
    const bool yes = is_one_of({"yes", "true", "on", "1"});
    where(yes || is_one_of({"no", "false", "off", "0"}), "yes or no");
    return yes;
}

std::string SettingValue::word(std::size_t longest, std::string_view expected) const {
    return where(!text.empty() && text.size() <= longest && is_ascii(text) && tidy(text) == text,
                 fmt::format("{} of 1 to {} ASCII characters", expected, longest));
}

}  // namespace chesshive::node
