#include "modes/vote/vote_games.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "engine/notation.hpp"
#include "node/entries.hpp"

namespace chesshive::modes {
namespace {

using hive::GameId;
using render::Json;
using render::View;

// Each goes to every node, so a player may not change their mind without end.
constexpr int votes_per_ballot = 6;
constexpr std::size_t most_arrows = 6;

Duration window_of(const node::State& state) {
    return std::chrono::hours{state.rules().mode_setting("vote_window_hours", 24)};
}

// On a board whose squares are 100 wide. Its width shows its share of the leader's votes.
View arrow_view(const Choice& choice, const Choice& leader) {
    const auto from = choice.move.from();
    const int across = 100 * (choice.move.to().file() - from.file());
    const int down = 100 * (from.rank() - choice.move.to().rank());
    const auto length = std::lround(std::hypot(across, down));
    const double share =
        static_cast<double>(choice.voters.size()) / static_cast<double>(leader.voters.size());
    return View{}
        .set("uci", to_uci(choice.move))
        .set("leads", &choice == &leader)
        .set("x", 100 * from.file() + 50)
        .set("y", 750 - 100 * from.rank())
        .set("angle", std::lround(std::atan2(down, across) * 180 / std::numbers::pi))
        .set("length", length)
        .set("neck", length - 36)
        .set("width", fmt::format("{:.2f}", 0.4 + 0.6 * share));
}

// Without a game it is for the board that the message answers, or else for the vote game.
void vote(robot::Conversation& talk, std::string_view arguments) {
    std::string_view typed = arguments;
    auto game = robot::take_game(typed);
    auto ply = talk.ply;
    if (!game && talk.answered && !talk.answered->game.is_classic()) {
        game = talk.answered->game;
        ply = talk.answered->ply;
    }
    if (game && game->is_classic()) {
        talk.refuse_with(
            "vote.classic",
            View{}
                .set("game", game->text())
                .set("voting", list_games(talk.templates, talk.update.active_in_series())));
    } else {
        play(talk, game.value_or(talk.update.store.entries.low(VoteGames{}.letter())), typed, ply);
    }
}

bool fits_vote(std::string_view arguments) {
    return robot::fits_move(arguments) && !robot::is_one_game(arguments);
}

}  // namespace

std::vector<store::Filed> VoteGames::votes_among(std::vector<store::Filed> entries) const {
    std::erase_if(entries,
                  [](const store::Filed& each) { return each.type != "vote" || !each.player; });
    return entries;
}

Ballot VoteGames::ballot(const node::State& state, GameId game, const hive::Line& line) const {
    auto entries = state.store.entries.on(name(), game.text());
    const auto seal =
        std::ranges::find_if(entries, [](const store::Filed& each) { return !each.player; });
    const auto sealed = seal == entries.end() ? std::nullopt : std::optional{seal->time};
    auto votes = votes_among(std::move(entries));
    std::erase_if(votes, [&](const store::Filed& each) { return each.ply != line.length() + 1; });
    return count_votes(line.replay().position(), votes, sealed, window_of(state));
}

std::optional<hive::Refusal> VoteGames::bar(const node::State& state, GameId game,
                                            const hive::Line& line,
                                            const hive::Player& player) const {
    const auto cast =
        std::ranges::count_if(participants(state, game), [&](const node::Participant& each) {
            return each.ply == line.length() + 1 && each.player.key() == player.key();
        });
    if (cast >= votes_per_ballot) {
        return hive::Refusal{.kind = hive::Refusal::Kind::ByMode, .rule = "vote_limit"};
    }
    return std::nullopt;
}

void VoteGames::take_move(node::Update& update, GameId game, const hive::Line& line,
                          const hive::Player& player, chess::Move move) const {
    const Ballot so_far = ballot(update, game, line);
    if (const auto* const own = so_far.choice_of(player); own == nullptr || own->move != move) {
        post_entry(update, {std::string{name()}, "vote", game.text(), player, line.length() + 1,
                            to_uci(move)});
    }
}

std::vector<node::Participant> VoteGames::participants(const node::State& state,
                                                       GameId game) const {
    std::vector<node::Participant> found;
    for (const auto& each : votes_among(state.store.entries.on(name(), game.text()))) {
        found.push_back({*each.player, each.ply});
    }
    return found;
}

// A window is measured in either direction, so that a wrong clock holds no ballot open.
void VoteGames::decide(node::Update& update, std::span<const hive::Report> /*reports*/) const {
    const GameId game = update.store.entries.low(letter());
    hive::Line line = update.line(game).value();
    const Ballot count = ballot(update, game, line);
    if (!line.end && count.opened &&
        std::chrono::abs(update.now - *count.opened) >= window_of(update)) {
        const Choice& winner = count.choices.front();
        line.plies.push_back({winner.move, winner.voters.front()});
        line.end = hive::ending_of(line.replay());
        seal_in_series(update, game, line);
    }
}

void VoteGames::annotate(const render::Sight& sight, Json& notes) const {
    if (sight.game.series != letter() || sight.line.end) {
        return;
    }
    const auto position = sight.line.replay().position();
    const Ballot count = ballot(sight.state, sight.game, sight.line);
    Json tally = Json::array();
    for (const auto& [move, voters] : count.choices) {
        tally.push_back(
            {{"san", to_san(position, move)}, {"uci", to_uci(move)}, {"votes", voters.size()}});
    }
    const auto* const own = sight.viewer ? count.choice_of(*sight.viewer) : nullptr;
    const Time latest{Duration{hive::limits::unix_time}};
    notes["ballot"] = {
        {"ply", sight.line.length() + 1},
        {"total", count.votes()},
        {"tally", std::move(tally)},
        {"closes_at",
         count.opened ? Json(format_time(std::min(*count.opened + window_of(sight.state), latest)))
                      : Json()},
        {"own_vote", own != nullptr ? Json(to_san(position, own->move)) : Json()}};
}

void VoteGames::illustrate(const render::Sight& sight, View& view) const {
    if (sight.game.series != letter() || sight.line.end) {
        return;
    }
    const auto choices = ballot(sight.state, sight.game, sight.line).choices;
    const auto shown = std::span{choices}.first(std::min(most_arrows, choices.size()));
    view.set("arrows", render::views_of(shown, [&](const Choice& each) {
                 return arrow_view(each, choices.front());
             }));
}

Actions vote_actions() {
    return {{{"VOTE", fits_vote, vote},
             "vote",
             "[GAME] MOVE...",
             "Vote on the next move of a vote or team game",
             {"game_id", "move_notation"}}};
}

}  // namespace chesshive::modes
