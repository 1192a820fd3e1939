#include "commands/opponents.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::commands {
namespace {

constexpr std::size_t most_words_in_a_name = 5;
constexpr std::size_t words_in_a_heading = 5;
constexpr Reason several_games{"refusal.several_against"};

bool is_among(std::string_view word, std::initializer_list<std::string_view> some) {
    return std::ranges::count(some, ascii_lower(word)) > 0;
}

bool is_a_preposition(std::string_view word) {
    return is_among(word, {"against", "vs", "vs.", "versus"});
}

bool is_a_game(std::string_view word) {
    return is_among(word, {"game", "duel", "board"});
}

bool is_a_small_word(std::string_view word) {
    return is_among(word, {"the", "of", "and", "you", "me", "that", "this", "it"});
}

// Its first word may be a surname too.
bool is_a_courtesy(std::string_view word, std::string_view next) {
    return is_among(word, {"best", "good", "kind"}) &&
           is_among(next, {"regards", "wishes", "luck"});
}

// The rest of the name must do for Barry White or Sam Knight, or else the id of the game.
bool has_another_meaning(std::string_view word) {
    return word.size() < 2 ||
           is_among(word, {"king", "queen", "rook", "bishop", "knight", "pawn", "castle", "castles",
                           "long", "short"}) ||
           parse_side(word) || GameId::parse(word) ||
           (std::ranges::any_of(word, is_digit) && looks_like_play(word));
}

std::string_view without_marks(std::string_view word) {
    word.remove_prefix(std::min(word.find_first_not_of("(\"'"), word.size()));
    return word.substr(0, word.find_last_not_of(".,:;!?)\"") + 1);
}

}  // namespace

bool has_word(std::string_view name, std::string_view word) {
    return std::ranges::count(words(name), fold_case_and_spacing(word), fold_case_and_spacing) > 0;
}

Opponents::Opponents(const ReadTransaction& state, const Player& player) : own_name_(player.name) {
    for (const auto* const mode : state.modes()) {
        if (const auto* const kind = mode->kind()) {
            for (const auto& games :
                 {kind->in_play_for(state, player), kind->lately_ended_for(state, player)}) {
                for (const auto game : games) {
                    add(state, player, game);
                }
            }
        }
    }
}

void Opponents::add(const ReadTransaction& state, const Player& player, GameId game) {
    const auto summary = state.summary(game).value();
    const Stage stage = summary.end          ? Stage::Ended
                        : summary.is_waiting ? Stage::Waiting
                                             : Stage::InPlay;
    for (const auto& seat : summary.seats) {
        if (!seat.player.name.empty() && state.person_of(seat) != player.key()) {
            all_.push_back({game, stage, state.masks().name_of(seat.player),
                            stage == Stage::InPlay &&
                                state.kind_of(game)->is_draw_offered_to(state, game, player)});
        }
    }
}

const Opponents::Opponent* Opponents::find(GameId game) const {
    const auto found = std::ranges::find(all_, game, &Opponent::game);
    return found == all_.end() ? nullptr : &*found;
}

Games Opponents::called(std::string_view name) const {
    Games games;
    const std::string folded = fold_case_and_spacing(name);
    for (const auto& each : all_) {
        if (fold_case_and_spacing(each.name) == folded ||
            (has_word(each.name, name) && !has_word(own_name_, name))) {
            games.push_back(each.game);
        }
    }
    return games.empty() || has_another_meaning(name) ? Games{} : games;
}

Games Opponents::take_from(std::string_view& text) const {
    auto said = words(text);
    if (!said.empty() && is_a_preposition(said.front())) {
        said.erase(said.begin());
    }
    for (auto count = std::min(said.size(), most_words_in_a_name); count > 0; --count) {
        const std::string_view name{said.front().begin(), said[count - 1].end()};
        for (const auto spelling : {name, without_marks(name)}) {
            if (auto games = called(spelling); !games.empty()) {
                text = trim({name.end(), text.end()});
                return games;
            }
        }
    }
    return {};
}

// A name in small letters may be a word, as "will" is, and so counts only if it is pointed at.
std::vector<Mention> Opponents::mentions_in(std::string_view line) const {
    const auto said = all_.empty() ? std::vector<std::string_view>{} : words(line);
    const auto lower_at = [&](std::size_t index) {
        return index < said.size() ? ascii_lower(without_marks(said[index])) : "";
    };
    const bool is_a_heading =
        said.size() == 1 || (line.ends_with(':') && said.size() <= words_in_a_heading);
    std::vector<Mention> found;
    for (std::size_t index = 0; index < said.size(); ++index) {
        const auto bare = without_marks(said[index]);
        const auto word = bare.substr(0, std::min(bare.find("'s"), bare.find("’s")));
        const std::string before = lower_at(index - 1);
        const bool is_against =
            is_a_preposition(before) || (before == "with" && is_a_game(lower_at(index - 2)));
        const bool is_pointed = is_against || is_a_heading || is_a_game(lower_at(index + 1));
        const bool has_a_capital = !word.empty() && (word.front() < 'a' || word.front() > 'z');
        if (is_a_small_word(word) || is_a_courtesy(word, lower_at(index + 1)) ||
            !(is_pointed || has_a_capital) || (!is_against && has_word(own_name_, word))) {
            continue;
        }
        const Games all = called(word);
        Games games = all;
        std::erase_if(games, [&](GameId game) { return find(game)->stage == Stage::Ended; });
        if (!all.empty() && before == "not") {
            found.push_back({{}, true});
        } else if (!games.empty() || (!all.empty() && is_pointed)) {
            found.push_back({games.empty() ? all : games, is_pointed});
        } else if (all.empty() && (is_against || (said.size() == 1 && line.ends_with(':')))) {
            found.push_back({{}, is_against && is_a_heading});
        }
    }
    return found;
}

bool Opponents::needs_an_answer(GameId game) const {
    return find(game) != nullptr &&
           (find(game)->stage == Stage::Waiting || find(game)->offers_a_draw);
}

Result<GameId, Refusal> Opponents::choose(const Games& games, Stage stage,
                                          const std::optional<store::Shown>& answered) const {
    const auto at = [&](Stage wanted) {
        Games found = games;
        std::erase_if(found, [&](GameId game) {
            return wanted == Stage::Waiting ? !needs_an_answer(game) : find(game)->stage != wanted;
        });
        return found;
    };
    Games meant;
    for (const Stage each : {stage, Stage::InPlay, Stage::Waiting, Stage::Ended}) {
        meant = meant.empty() ? at(each) : meant;
    }
    const auto is_answered_among = [&](const Games& some) {
        return answered && std::ranges::count(some, answered->game) > 0;
    };
    if (is_answered_among(meant)) {
        return answered->game;
    }
    // The game that they answer may have ended since.
    if (stage == Stage::InPlay && is_answered_among(games)) {
        meant.push_back(answered->game);
    }
    // Of the games that one person has finished with them, it is the latest.
    const auto is_as_good = [&](GameId game) {
        return find(game)->stage == Stage::Ended && find(game)->name == find(meant.front())->name;
    };
    if (meant.size() > 1 && !std::ranges::all_of(meant, is_as_good)) {
        return Refusal{several_games, {{"games", meant}}};
    }
    return meant.front();
}

Result<std::string, Refusal> Opponents::with_id(const Verb& verb, const Sentence& sentence) const {
    std::string_view rest = sentence.arguments;
    const auto games =
        verb.takes_a_game() && !verb.takes_prose && !sentence.game ? take_from(rest) : Games{};
    if (games.empty()) {
        return std::string{sentence.arguments};
    }
    const auto game = choose(games, verb.stage, sentence.answered);
    if (!game) {
        return game.error();
    }
    return tidy(game->text() + ' ' + std::string{rest});
}

std::string Opponents::name_in(GameId game) const {
    return find(game) == nullptr ? "" : find(game)->name;
}

std::string Opponents::word_for(GameId game) const {
    const std::string name = name_in(game);
    const auto games = name.empty() ? Games{} : called(name);
    const bool is_enough = !games.empty() && choose(games, find(game)->stage, std::nullopt);
    return is_enough ? name : game.brief();
}

}  // namespace chesshive::commands
