#include "robot/player_key.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "node/mail/codes.hpp"

namespace chesshive::robot {
namespace {

// These make 60 bits, which no mail could guess.
constexpr std::string_view alphabet = node::code_alphabet;
constexpr std::size_t key_letters = 12;

// Letter case and punctuation do not matter.
std::string essence(std::string_view key) {
    std::string letters = ascii_upper(key);
    std::erase_if(letters, [](char c) { return !is_digit(c) && (c < 'A' || c > 'Z'); });
    return letters;
}

bool is_label(std::string_view word) {
    return essence(word) == "KEY" && word == ascii_upper(word);
}

// Just as a key is mailed, and as no words are, so it is a slip for one.
bool is_written_as_a_key(std::string_view word) {
    const std::string letters = essence(word);
    return letters.size() == key_letters && std::ranges::count(word, '-') == 2 &&
           word == ascii_upper(word) && letters.find_first_not_of(alphabet) == std::string::npos &&
           std::ranges::any_of(letters, is_digit) && !std::ranges::all_of(letters, is_digit);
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

std::string KeyFinder::take_from(std::string_view line) {
    const auto [first, rest] = cut(line, ' ');
    const bool is_key_line =
        is_label(first) ? words(rest).size() <= 3
                        : is_label(ascii_upper(first)) && essence(rest).size() == key_letters;
    if (is_key_line || (key_ && essence(line) == essence(*key_))) {
        (key_ && essence(line).find(essence(*key_)) != std::string::npos ? has_key
                                                                         : has_wrong_key) = true;
        return "";
    }
    std::vector<std::string> kept;
    for (const auto word : words(line)) {
        const bool is_right = key_ && essence(word).find(essence(*key_)) != std::string::npos;
        const bool is_labelled =
            !kept.empty() && is_label(kept.back()) && essence(word).size() == key_letters;
        if (!is_right && !is_labelled && !is_written_as_a_key(word)) {
            kept.emplace_back(word);
            continue;
        }
        (is_right ? has_key : has_wrong_key) = true;
        if (!kept.empty() && essence(kept.back()) == "KEY") {
            kept.pop_back();
        }
    }
    return join(kept, " ");
}

}  // namespace chesshive::robot
