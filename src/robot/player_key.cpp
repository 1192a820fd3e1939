#include "robot/player_key.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace chesshive::robot {
namespace {

std::string essence(std::string_view key) {
    std::string letters = ascii_upper(key);
    std::erase_if(letters, [](char c) { return c == '-' || c == '.' || is_space(c); });
    return letters;
}

}  // namespace

std::string draw_key(const node::Node& node) {
    // No two of these are easily taken for each other.
    constexpr std::string_view letters = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    std::string key;
    for (int count = 0; count < 12; ++count) {
        key += count > 0 && count % 4 == 0 ? "-" : "";
        key += letters[node.random() % letters.size()];
    }
    return key;
}

bool has_form_of_key(std::string_view word) {
    return word.size() == 14 && word[4] == '-' && word[9] == '-' && essence(word).size() == 12;
}

bool is_offered(std::string_view key, const std::vector<std::string>& offers) {
    // More tries than a person could mean would be guessing.
    const auto tried = offers.begin() + std::min<std::ptrdiff_t>(5, std::ssize(offers));
    return std::any_of(offers.begin(), tried,
                       [&](const std::string& offer) { return essence(offer) == essence(key); });
}

}  // namespace chesshive::robot
