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
constexpr int most_clauses = 12;

std::regex pattern(const char* source) {
    return std::regex{source, std::regex::icase};
}

bool holds(std::string_view text, const std::regex& sought) {
    return std::regex_search(text.begin(), text.end(), sought);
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

// Whether the move stands, given all that is said up to its end and all that follows.
bool is_left_standing(std::string_view said, std::string_view rest, bool is_declared) {
    static const auto reason = pattern(R"(^(because|since|and|[a-z]+ing)\b)");
    static const auto scorn = pattern(R"(\b(would|was|blunder|mistake|kidding|joking|never)\b)");
    static const auto courtesy = pattern(
        R"(^(- )?(good (luck|game|move|night)|have (fun|a)|gl|hi|hello|cheers|thanks|greetings|regards|best (wishes|regards|of luck)|see you|your (move|turn)|over to you|enjoy|happy|merry|well played|nice (move|one)|take care|bye)\b)");
    rest = trim(rest);
    if (is_a_question(said) || has_doubt_in_brackets(rest) || takes_a_move_back(rest)) {
        return false;
    }
    if (rest.empty() || rest.starts_with('(') || rest.starts_with('{') ||
        (holds(rest, courtesy) && !first_move_in(rest) && !is_hedged(rest) &&
         !holds(rest, scorn))) {
        return true;
    }
    const bool is_parted = std::string_view{".!-;"}.find(said.back()) != std::string_view::npos;
    if (is_declared) {
        return is_parted || holds(rest, reason) ||
               (said.ends_with(',') && !is_hedged(cut(rest, ' ').first));
    }
    return (is_parted || (said.ends_with(',') && holds(rest, reason))) && !first_move_in(rest) &&
           !is_hedged(rest) && !holds(rest, scorn);
}

// Takes a move from the start of a clause. Unless it may stand alone, it must be declared.
std::optional<Intent> take_move(std::string_view& clause, bool may_stand_alone) {
    static const auto opening = pattern(
        R"(((ok|okay|so|now|right|well|please|and)[,!]? ){0,3}((in |for )?(game #?|#)([a-z]?\d+)[,:]? )?)");
    static const auto declaration = pattern(
        R"(((i|we)('ll| will| want to| would like to|'d like to| am going to|'m going to| think i'll)?)"
        R"( (play|try|go with|go for|go|choose|move|vote for|vote|(answer|reply)( with)?)|)"
        R"(let'?s (play|try|go with)|(here is |here's )?(my|our) (next )?(move|reply|answer|vote))"
        R"(( is| will be)?|the (answer|solution) is|(white|black) plays|play(?! \d+ ))[:,]? (my |the )?)");
    static const auto place =
        pattern(R"( \(?((in|for|on) )?(game #?|#|(?=[s-z]\d))([a-z]?\d+)\)?)");
    static const auto closing = pattern(
        R"((,? ?(please|thanks|thank you|here|now|today|is my (move|answer|vote))\b){0,3}[.!?,;]{0,3})");
    std::string_view text = clause.substr(std::min(clause.find_first_not_of("*_"), clause.size()));
    std::string game = take(text, opening).str(6);
    const std::string declared = ascii_lower(take(text, declaration).str());
    if (declared.empty() && !may_stand_alone) {
        return std::nullopt;
    }
    for (auto end = std::min(text.size(), longest_move); end > 0; --end) {
        const auto move = text.substr(0, end);
        auto rest = text.substr(end);
        if ((!rest.empty() && rest.front() != ' ') || !commands::looks_like_play(move) ||
            move.ends_with(')')) {
            continue;
        }
        const std::string named =
            move.ends_with('.') || move.ends_with('!') ? "" : take(rest, place).str(4);
        take(rest, closing);
        if (is_left_standing(trim(text.substr(0, text.size() - rest.size())), rest,
                             !declared.empty())) {
            game = named.empty() ? game : named;
            clause = trim(rest);
            return Intent{declared.find("vote") != std::string::npos ? "VOTE" : "MOVE",
                          (game.empty() ? "" : '#' + game + ' ') +
                              std::string{move.substr(0, move.find_last_not_of(".,;") + 1)}};
        }
    }
    return std::nullopt;
}

// It must be all of its sentence, but for a courtesy.
std::optional<Intent> take_wish(std::string_view& clause) {
    const auto wish = [](std::string_view verb, const std::string& said) {
        return std::pair{
            verb,
            pattern(
                (R"((?:(?:ok|okay|well|fine|yes|sure|great|alright|no thanks|sorry)[,.!]? )?(?:)" +
                 said +
                 R"()(?: in game #?([a-z]?\d+)| (?:against|vs\.?) [^.,!?]{1,40})?)"
                 R"((?:,? (?:please|thanks|thank you|well played|good game|gg))?(?:[.!]+ ?|$))")
                    .c_str())};
    };
    static const std::array wishes{
        wish("DRAW",
             "(?:i )?(?:accept|agree to|offer|propose) (?:the |a |your )?draw(?: offer)?|draw "
             "(?:agreed|accepted)"),
        wish("DECLINE",
             "i (?:decline|refuse)|declined|no draw|draw declined|(?:i )?(?:decline|refuse) (?:the "
             "|your )?(?:draw(?: offer)?|offer|challenge)"),
        wish("ACCEPT",
             "i accept|accepted|(?:challenge|offer) accepted|(?:i )?accept (?:the |your "
             ")?(?:offer|challenge)"),
        wish("RESIGN",
             "i (?:hereby |have to |must )?(?:resign|give up|concede)(?: (?:this|the|my|our) "
             "(?:game|duel|one)(?: with [^.,!?]{1,40})?)?"),
        wish("INBOX", "status|my (?:games|inbox|duels)"),
        wish("STOP",
             "unsubscribe(?: me)?|stop (?:all |the |this |these |sending (?:me "
             ")?)?(?:e?-?mails?|netmail|mailing me|writing to me)")};
    for (const auto& [verb, said] : wishes) {
        if (const auto match = take(clause, said); !match.empty()) {
            return Intent{verb, match.str(1)};
        }
    }
    return std::nullopt;
}

}  // namespace

bool is_a_question(std::string_view text) {
    return text.ends_with('?') && !text.ends_with("!?");
}

bool speaks_of_another_game(std::string_view text) {
    static const auto another = pattern(R"(\b(other|second|wrong) (game|duel|board)\b)");
    return holds(text, another);
}

bool may_speak_of_another_game(std::string_view text) {
    static const auto hint = pattern(R"(\b(the other|(game|duel|one) (where|in which))\b)");
    return holds(text, hint) || speaks_of_another_game(text);
}

bool heads_a_vote(std::string_view text) {
    static const auto heading = pattern(R"(^(my |our |i )?vote( is| for)?:$)");
    return holds(text, heading);
}

bool asks_to_be_deleted(std::string_view text) {
    static const auto request = pattern(
        R"(\b(delete|remove|erase|close|cancel) (all )?(of )?(me\b|my (account|data|name|profile|details)))");
    return holds(text, request);
}

bool is_hedged(std::string_view text) {
    static const auto hedges = pattern(
        R"(\b(if|unless|or|but|no|not|maybe|perhaps|when|after|before|later|tomorrow|usually|kidding|joking)\b)");
    return holds(text, hedges);
}

bool takes_a_move_back(std::string_view text) {
    static const auto second_thought =
        pattern(R"(^or\b|\b(actually|instead|rather|wait|oops|sorry|meant?)\b)");
    return first_move_in(text) && holds(text, second_thought);
}

bool has_doubt_in_brackets(std::string_view text) {
    const auto opening = text.find_first_of("({");
    const auto aside = opening == std::string_view::npos ? "" : text.substr(opening + 1);
    return !aside.empty() && (first_move_in(aside) ? takes_a_move_back(aside) : is_hedged(aside));
}

std::optional<std::string_view> first_move_in(std::string_view text) {
    for (auto word : words(text)) {
        word = word.substr(0, word.find_last_not_of(".,;!?)") + 1);
        if (word.size() > 1 && !std::ranges::all_of(word, is_digit) &&
            (std::ranges::any_of(word, is_digit) || word.starts_with("O-O")) &&
            chess::looks_like_move(word)) {
            return word;
        }
    }
    return std::nullopt;
}

std::vector<GameId> games_in(std::string_view text) {
    std::vector<GameId> games;
    bool is_announced = false;
    for (auto word : words(text)) {
        word.remove_prefix(std::min(word.find_first_not_of("([<\"'"), word.size()));
        const auto bare = word.substr(0, word.find_first_of(".,:;!?)]>\"'"))
                              .substr(word.starts_with('#') ? 1 : 0);
        if (const auto game = GameId::parse(bare);
            game && (is_announced || word.starts_with('#') || !game->is_classic())) {
            games.push_back(*game);
        }
        is_announced = equal_ignoring_case(word, "game") || word == "MOVE";
    }
    return games;
}

// A sentence may declare a move, and so may a clause after a greeting. A move stands alone only at
// the start, after a greeting, or after "and" behind another.
std::vector<Intent> intents_in(std::string_view line) {
    static const auto greeting = pattern(
        R"((hi|hello|hey|dear|greetings|thanks|thank you|yes|fine|alright|hmm+|ha|nice|good|well)\b)"
        R"(( [^ ,.!?]{1,20}){0,3}[,.!] )");
    const std::string plain = boost::replace_all_copy(std::string{line}, "’", "'");
    std::vector<Intent> found;
    bool may_stand_alone = true;
    std::string_view rest = plain;
    for (int count = 0; count < most_clauses && !rest.empty(); ++count) {
        auto intent = take_move(rest, may_stand_alone);
        if (intent = intent ? intent : take_wish(rest); intent) {
            may_stand_alone =
                intent->verb == "DECLINE" || (rest.starts_with("and ") && !games_in(rest).empty());
            found.push_back(*std::move(intent));
        } else if (const auto greeted = take(rest, greeting);
                   !greeted.empty() && !is_hedged(greeted.str())) {
            may_stand_alone = may_stand_alone && !first_move_in(greeted.str());
        } else {
            const auto end = rest.find_first_of(".!?");
            rest = end == std::string_view::npos ? "" : trim(rest.substr(end + 1));
            may_stand_alone = false;
        }
    }
    return found;
}

}  // namespace chesshive::robot
