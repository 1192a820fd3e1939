#include "robot/phrase.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "commands/obey.hpp"
#include "robot/prose.hpp"

namespace chesshive::robot {

using commands::take_game;

std::string_view without_punctuation(std::string_view text) {
    return text.substr(0, text.find_last_not_of(".!?:,\"'`") + 1);
}

Phrase::Phrase(std::string_view line) {
    const auto quotes = std::min(line.find_first_not_of("\"'`"), line.size());
    line.remove_prefix(quotes);
    line.remove_suffix(quotes > 0 && (line.ends_with('"') || line.ends_with('`')) ? 1 : 0);
    line = trim(line.substr(equal_ignoring_case(line.substr(0, 7), "please ") ? 7 : 0));
    is_marked = line.starts_with('%') || line.starts_with('/');
    line = trim(line.substr(is_marked ? 1 : 0));
    whole = line;
    const auto end = std::min(line.find_first_of(" #0123456789"), line.size());
    word = without_punctuation(line.substr(0, end));
    rest = trim(line.substr(end));
}

bool Phrase::is_shouted() const {
    return is_marked || (word.size() > 2 && word == ascii_upper(word));
}

bool Phrase::is_shaped_like_a_command() const {
    auto arguments = rest;
    return is_shouted() || take_game(arguments);
}

const Verb* Grammar::find(std::string_view word) const {
    return commands::verb_of(verbs_, word);
}

bool Grammar::is_command(std::string_view text) const {
    const Phrase phrase{trim(text.substr(0, text.find_first_of(",;")))};
    auto rest = phrase.whole;
    return (find(phrase.word) != nullptr || take_game(rest)) && understand(phrase);
}

// "MOVE Kim e6", "Kim: e6", "e6 against Kim" or "RESIGN against Kim"
std::optional<Order> Grammar::understand_by_name(const Phrase& phrase) const {
    const Verb* const written = find(phrase.word);
    const Verb* const verb = written != nullptr ? written : find("MOVE");
    const auto said = written != nullptr ? phrase.rest : phrase.whole;
    const auto against = ascii_lower(said).find(" against ");
    const std::string name_first =
        against == std::string::npos
            ? std::string{said}
            : std::string{without_punctuation(said.substr(against + 1))}.append(" ").append(
                  said.substr(0, against));
    std::string_view rest = name_first;
    auto games =
        verb->takes_a_game() && !verb->takes_prose ? opponents_.take_from(rest) : commands::Games{};
    rest = without_punctuation(rest);
    if (games.empty() || (written == nullptr && !commands::looks_like_play(rest)) ||
        !verb->read({tidy(games.front().text() + ' ' + std::string{rest})})) {
        return std::nullopt;
    }
    return Order{.verb = verb,
                 .arguments = std::string{rest},
                 .is_bare = written == nullptr,
                 .is_shouted = phrase.is_shouted(),
                 .is_unsure = !verb->is_question && is_a_question(phrase.whole),
                 .games_named = std::move(games)};
}

std::optional<Order> Grammar::understand(const Phrase& phrase) const {
    if (auto named = understand_by_name(phrase)) {
        return named;
    }
    if (const Verb* const verb = find(phrase.word)) {
        std::string_view polite = without_punctuation(phrase.rest);
        if (ascii_lower(polite).ends_with("please")) {
            polite = without_punctuation(trim(polite.substr(0, polite.size() - 6)));
        }
        // "Say hello to Bob" is no comment on the board that it answers, even all in capitals.
        const bool stands_out = phrase.is_marked || !verb->takes_prose ||
                                words(phrase.rest).size() < 2 ||
                                phrase.rest != ascii_upper(phrase.rest);
        const auto board = phrase.is_shouted() && stands_out ? only_board(answered_) : std::nullopt;
        for (const auto arguments : {phrase.rest, polite}) {
            if (verb->read({arguments, board})) {
                // A question mark after a move may be a comment on it.
                const bool is_wish =
                    !verb->is_question && !verb->takes_prose && !first_move_in(arguments);
                return Order{.verb = verb,
                             .arguments = std::string{arguments},
                             .is_shouted = phrase.is_shouted(),
                             .is_unsure = is_wish && is_a_question(phrase.whole)};
            }
        }
    }
    std::string_view move = phrase.whole;
    const bool is_solution =
        answered_.prompt && answered_.boards.empty() && !chess::split_moves(move).empty();
    if (is_solution || commands::looks_like_play(move) ||
        (take_game(move) && commands::looks_like_play(move))) {
        return Order{
            .verb = find("MOVE"),
            .arguments = std::string{phrase.whole},
            .is_bare = true,
            .is_unsure = is_a_question(phrase.whole) || has_doubt_in_brackets(phrase.whole)};
    }
    return std::nullopt;
}

const Verb* Grammar::meant_by(const Phrase& phrase) const {
    // "Game 2:" heads what follows, and "Game 2 is lost" is a sentence.
    if (auto rest = phrase.whole;
        take_game(rest) &&
        (rest.empty() || (equal_ignoring_case(phrase.word, "game") && words(rest).size() > 1))) {
        return nullptr;
    }
    std::vector<std::string_view> names;
    for (const auto& verb : verbs_) {
        names.push_back(verb.word);
    }
    const auto [name, slips] = nearest(phrase.word, names);
    const bool is_short = words(phrase.rest).size() <= 2;
    const bool is_near = slips <= (phrase.word.size() > 5 ? 2U : 1U) && phrase.word.size() > 2;
    const bool is_lower = phrase.word == ascii_lower(phrase.word) && phrase.rest.empty();
    // "If" begins too many sentences.
    const bool is_exact = phrase.word.size() > 2 ? slips == 0 && is_short : phrase.word == name;
    const bool is_meant = phrase.is_marked || is_exact ||
                          (is_near && (phrase.is_shaped_like_a_command() || is_lower));
    if (is_meant) {
        return find(name);
    }
    // "PLAY 3 e4"
    std::string_view move = phrase.rest;
    return take_game(move) && chess::looks_like_move(move) ? find("MOVE") : nullptr;
}

std::vector<Order> Grammar::read(const Phrase& phrase) const {
    constexpr std::string_view offer_first = "draw? ";
    const bool begins_with_one = ascii_lower(phrase.whole).starts_with(offer_first);
    if (auto move = phrase.whole.substr(begins_with_one ? offer_first.size() : 0);
        begins_with_one || commands::take_draw_offer(move)) {
        if (auto found = read_plainly(Phrase{move});
            found.size() == 1 && found[0].is_understood && found[0].verb->word == "MOVE") {
            found[0].offers_a_draw = true;
            return found;
        }
    }
    return read_plainly(phrase);
}

std::vector<Order> Grammar::read_plainly(const Phrase& phrase) const {
    const auto plain = understand(phrase);
    // "d4 (game 2)" is more than a move with a remark.
    if (plain && (!plain->is_bare || is_command(phrase.whole) || games_in(phrase.whole).empty())) {
        return {*plain};
    }
    std::vector<Order> found;
    for (const auto& [word, arguments] : intents_in(phrase.whole)) {
        if (const Verb* const verb = find(word)) {
            found.push_back({.verb = verb, .arguments = arguments, .is_bare = true});
        }
    }
    if (found.empty() && plain) {
        return {*plain};
    }
    if (const Verb* const meant =
            found.empty() && !phrase.whole.empty() ? meant_by(phrase) : nullptr) {
        found.push_back({.verb = meant, .is_understood = false});
    }
    return found;
}

}  // namespace chesshive::robot
