#include "robot/prose.hpp"

#include <algorithm>
#include <regex>

#include <boost/algorithm/string/replace.hpp>

#include "base/text.hpp"
#include "commands/sentence.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::robot {
namespace {

using Match = std::match_results<std::string_view::const_iterator>;

// With its number and a few moves before it.
constexpr std::size_t longest_move = 60;

std::regex pattern(const char* source) {
    return std::regex{source, std::regex::icase};
}

// Takes what matches from the start of the text.
Match take(std::string_view& text, const std::regex& start) {
    Match match;
    if (std::regex_search(text.begin(), text.end(), match, start,
                          std::regex_constants::match_continuous)) {
        text.remove_prefix(match.length());
    }
    return match;
}

bool is_hedged(std::string_view text) {
    static const auto hedges = pattern(
        R"(\b(if|unless|or|but|no|not|maybe|perhaps|when|after|before|next|later|tomorrow|usually|)"
        R"(actually|instead|rather|wait|oops|sorry)\b)");
    return std::regex_search(text.begin(), text.end(), hedges);
}

bool names_a_move(std::string_view text) {
    return std::ranges::any_of(words(text), [](std::string_view word) {
        return std::ranges::any_of(word, is_digit) && chess::looks_like_move(word);
    });
}

// Whether the move stands, given all that is said up to its end and all that follows.
bool is_left_standing(std::string_view said, std::string_view rest, bool is_declared) {
    rest = trim(rest);
    if (said.ends_with('?') && !said.ends_with("!?")) {
        return false;
    }
    if (rest.starts_with('(') || rest.starts_with('{')) {
        const auto end = rest.find_first_of(")}");
        rest = end == std::string_view::npos ? "" : trim(rest.substr(end + 1));
    } else if (!rest.empty() && std::string_view{is_declared ? ".!-;," : ".!-;"}.find(
                                    said.back()) == std::string_view::npos) {
        return false;
    }
    return !is_hedged(cut(rest, ' ').first) &&
           !(names_a_move(rest) && (!is_declared || is_hedged(rest)));
}

// From the start of a sentence. Only a line's first may be the move alone.
std::optional<std::string> move_from(std::string_view text, bool is_first) {
    static const auto opening = pattern(
        R"(((ok|okay|so|now|right|well|please)[,!]? )*((in |for )?(game #?|#)([a-z]?\d+)[,:]? )?)");
    static const auto declaration = pattern(
        R"(((i|we)('ll| will| want to| would like to|'d like to| am going to|'m going to| think i'll)?)"
        R"( (play|try|go with|go for|go|choose|move|(answer|reply)( with)?)|let'?s (play|try|go with)|)"
        R"((here is |here's )?(my|our) (next )?(move|reply|answer)( is| will be)?|(white|black) plays|)"
        R"(play(?! \d+ ))[:,]? )");
    static const auto closing = pattern(
        R"((,? ?(in|for|on)? ?(game #?|#)([a-z]?\d+))?(,? ?(please|thanks|thank you|here|now|today)\b)*[.!?,;]*)");
    std::string game = take(text, opening).str(6);
    const bool is_declared = !take(text, declaration).empty();
    if (!is_declared && (!is_first || text.starts_with("... "))) {
        return std::nullopt;
    }
    for (auto end = std::min(text.size(), longest_move); end > 0; --end) {
        const auto move = text.substr(0, end);
        auto rest = text.substr(end);
        if ((rest.empty() || rest.front() == ' ') && commands::looks_like_play(move)) {
            const std::string named = take(rest, closing).str(4);
            if (is_left_standing(trim(text.substr(0, text.size() - rest.size())), rest,
                                 is_declared)) {
                game = named.empty() ? game : named;
                return (game.empty() ? "" : '#' + game + ' ') + std::string{move};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> move_in_prose(std::string_view line, bool goes_on) {
    const std::string plain = boost::replace_all_copy(std::string{line}, "’", "'");
    const std::string_view text = plain;
    bool is_conditional = goes_on;
    for (std::size_t start = 0; start < text.size();) {
        if (auto move = is_conditional ? std::nullopt : move_from(text.substr(start), start == 0)) {
            return move;
        }
        auto end = text.find_first_of(".!?,", start);
        end = end == std::string_view::npos ? text.size() : end;
        is_conditional = text.substr(end).starts_with(',') &&
                         (is_conditional || is_hedged(text.substr(start, end - start)));
        start = std::min(text.find_first_not_of(' ', std::min(end + 1, text.size())), text.size());
    }
    return std::nullopt;
}

}  // namespace chesshive::robot
