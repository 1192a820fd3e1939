#include "commands/opponents.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::commands {
namespace {

constexpr std::size_t most_words_in_a_name = 5;
constexpr Reason several_games{"refusal.several_against"};

bool is_a_preposition(std::string_view word) {
    return std::ranges::count(std::array{"against", "vs", "vs.", "versus"}, ascii_lower(word)) > 0;
}

bool is_part_of(std::string_view word, std::string_view name) {
    const std::string folded = fold_case_and_spacing(word);
    return std::ranges::count(words(name), folded, fold_case_and_spacing) > 0;
}

// The rest of the name must do for Barry White or Sam Knight, or else the id of the game.
bool has_another_meaning(std::string_view word) {
    constexpr std::array of_moves{"king", "queen",  "rook",    "bishop", "knight",
                                  "pawn", "castle", "castles", "long",   "short"};
    return word.size() < 2 || std::ranges::count(of_moves, ascii_lower(word)) > 0 ||
           parse_side(word) || GameId::parse(word) ||
           (std::ranges::any_of(word, is_digit) && looks_like_play(word));
}

std::string_view without_marks(std::string_view word) {
    word.remove_prefix(std::min(word.find_first_not_of("(\"'"), word.size()));
    return word.substr(0, word.find_last_not_of(".,:;!?)\"") + 1);
}

}  // namespace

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
        if (fold_case_and_spacing(each.name) == folded || is_part_of(name, each.name)) {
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

// A name in small letters may be a word, as "will" is.
std::vector<Games> Opponents::spoken_of_in(std::string_view prose, bool must_be_pointed) const {
    std::vector<Games> found;
    const auto said = all_.empty() ? std::vector<std::string_view>{} : words(prose);
    for (std::size_t index = 0; index < said.size(); ++index) {
        const auto bare = without_marks(said[index]);
        const auto word = bare.substr(0, std::min(bare.find("'s"), bare.find("’s")));
        const std::string before = index > 0 ? ascii_lower(said[index - 1]) : "";
        const bool is_pointed = is_a_preposition(before) || before == "with" || before == "for" ||
                                word != bare || said[index].ends_with(':');
        const bool is_small = word.empty() || (word.front() >= 'a' && word.front() <= 'z');
        if (!is_pointed && (must_be_pointed || is_small || is_part_of(word, own_name_))) {
            continue;
        }
        auto games = called(word);
        const bool is_a_stranger = games.empty() && is_a_preposition(before) &&
                                   !equal_ignoring_case(word, "you") &&
                                   (!is_small || index + 1 == said.size());
        std::erase_if(games, [&](GameId game) { return find(game)->stage == Stage::Ended; });
        if (!games.empty() || is_a_stranger) {
            found.push_back(std::move(games));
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
