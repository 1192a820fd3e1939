#include "robot/player_key.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace chesshive::robot {
namespace {

// No two of these are easily taken for each other. Twelve make 60 bits, which no mail could guess.
constexpr std::string_view alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
constexpr std::size_t key_letters = 12;

std::string essence(std::string_view key) {
    std::string letters = ascii_upper(key);
    std::erase_if(letters, [](char c) { return c == '-' || c == '.' || is_space(c); });
    return letters;
}

}  // namespace

std::string draw_key(const node::Node& node) {
    std::string key;
    for (std::size_t count = 0; count < key_letters; ++count) {
        key += count > 0 && count % 4 == 0 ? "-" : "";
        key += alphabet[node.random() % alphabet.size()];
    }
    return key;
}

bool is_as_long_as_a_key(std::string_view text) {
    return essence(text).size() == key_letters;
}

bool is_written_as_a_key(std::string_view word) {
    return word.size() == key_letters + 2 && word[4] == '-' && word[9] == '-' &&
           word == ascii_upper(word) &&
           essence(word).find_first_not_of(alphabet) == std::string::npos &&
           is_as_long_as_a_key(word) && std::ranges::any_of(word, is_digit) &&
           !std::ranges::all_of(essence(word), is_digit);
}

bool is_same_key(std::string_view key, std::string_view offer) {
    return essence(offer) == essence(key);
}

}  // namespace chesshive::robot
