#include "modes/duels/challenge_request.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/players.hpp"

namespace chesshive::modes::duels {
namespace {

std::optional<int> parse_days(std::string_view text) {
    const auto days = parse_number<int>(text);
    return days >= 1 && days <= Terms::most_days ? days : std::nullopt;
}

// One that could not be read, as in "Bob 12 hours" or "Bob 20 days".
bool has_a_pace(std::string_view name) {
    const auto said = words(name);
    constexpr std::array units{"minute", "hour", "day", "week"};
    return said.size() >= 2 && parse_number<int>(said.end()[-2]) &&
           std::ranges::any_of(units,
                               [&](const char* unit) { return said.back().starts_with(unit); });
}

// "me", or "a beginner"
bool begins_like_prose(std::string_view name) {
    return std::ranges::count(
               std::array{"a", "me", "you", "him", "her", "them", "my", "your", "to"},
               cut(name, ' ').first) > 0;
}

bool is_opponent(std::string_view text) {
    const auto [name, place] = name_and_place(text);
    return name == text || (!name.empty() && !place.empty());
}

// A lone "White" is a colour, so somebody of that name is challenged with their address.
bool adopt_last(std::vector<std::string_view>& said, ChallengeRequest& request) {
    auto& [opponent, side, terms, is_new] = request;
    const std::string word = ascii_lower(said.back());
    const bool is_like_a_name = said.back() != word && said.back() != ascii_upper(word);
    const std::string before = said.size() > 1 ? ascii_lower(said.end()[-2]) : "";
    if (const auto color = hive::parse_color(word); color && !side) {
        side = color;
    } else if ((word == "days" || word == "day") && parse_days(before)) {
        terms.allowance = std::chrono::days{*parse_days(before)};
        said.pop_back();
    } else if (word == "casual" || word == "unrated") {
        terms.is_rated = false;
    } else if (word == "new" && !is_like_a_name && said.size() > 1) {
        is_new = true;
    } else {
        constexpr std::array fillers{"rated",  "as",      "with",     "anyone", "anybody",
                                     "random", "someone", "somebody", "please", "thanks"};
        constexpr std::array prose{"to",   "for",   "a",  "another", "game",
                                   "duel", "match", "of", "chess",   "again",
                                   "now",  "play",  "i",  "want",    "take"};
        return std::ranges::count(fillers, word) > 0 ||
               (!is_like_a_name && said.size() > 1 && std::ranges::count(prose, word) > 0);
    }
    return true;
}

}  // namespace

// The terms are read from the end.
std::optional<ChallengeRequest> read_challenge(std::string_view text) {
    ChallengeRequest request;
    auto said = words(text);
    for (auto& word : said) {
        word.remove_suffix(word.ends_with(',') ? 1 : 0);
    }
    while (!said.empty() && adopt_last(said, request)) {
        said.pop_back();
    }

    request.opponent = join({said.begin(), said.end()}, " ");
    const std::string name = ascii_lower(name_and_place(request.opponent).first);
    const bool is_name =
        words(name).size() <= words_in_a_name && name.find_first_of("!?") == std::string::npos &&
        !begins_like_prose(request.opponent) && !has_a_pace(name) && is_opponent(request.opponent);
    return is_name ? std::optional{request} : std::nullopt;
}

ChallengeRequest challenge_from(const commands::Fields& fields) {
    ChallengeRequest request{fields.optional_text("opponent")};
    if (!is_opponent(request.opponent)) {
        throw commands::BadField{"opponent", "a name, or one such as Bob@999:1/100"};
    }
    if (const auto color = fields.optional_text("color"); !color.empty() && color != "random") {
        request.side = fields.parsed("color", commands::parse_side, "white or black");
    }
    if (!fields.optional_text("days").empty()) {
        request.terms.allowance =
            std::chrono::days{fields.parsed("days", parse_days, "a number from 1 to 14")};
    }
    request.terms.is_rated = !fields.flag("casual");
    request.is_new = fields.flag("new");
    return request;
}

}  // namespace chesshive::modes::duels
