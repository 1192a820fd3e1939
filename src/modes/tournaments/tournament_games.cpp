// What a duel shows of the tournament that it belongs to.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "modes/duels/duel.hpp"
#include "modes/tournaments/tournaments.hpp"

namespace chesshive::modes::tournaments {
namespace {

struct Fixture {
    std::string title;
    std::string round;  // "2", or for the first game of a match "2.1"
    std::optional<GameId> next_of_match;
};

std::optional<Fixture> fixture_of(const ReadTransaction& state, GameId game) {
    const auto id =
        game.is_hashed() ? duels::tournament_of(state.store.database, game) : std::nullopt;
    const auto tournament = id ? find_tournament(state, *id) : std::nullopt;
    for (std::size_t round = 0; tournament && round < tournament->bracket.rounds.size(); ++round) {
        for (const auto& match : tournament->bracket.rounds[round]) {
            const auto found = std::ranges::find(match.games, game, &Pairing::game);
            if (found == match.games.end()) {
                continue;
            }
            const auto next = found + 1;
            const bool has_next = next != match.games.end() && state.summary(next->game);
            return Fixture{tournament->title,
                           tournament->format == Format::RoundRobin
                               ? std::to_string(round + 1)
                               : fmt::format("{}.{}", round + 1, next - match.games.begin()),
                           has_next ? std::optional{next->game} : std::nullopt};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> Tournaments::title_of(const ReadTransaction& state,
                                                 const std::string& id) const {
    const auto schedule =
        parse_id(id) ? schedule_in(state.store.entries.arbiters_on(mode, id)) : std::nullopt;
    return schedule ? std::optional{schedule->title} : std::nullopt;
}

void Tournaments::add_to_templates(const GameContext& context, Json& view) const {
    const auto fixture =
        context.game.end ? fixture_of(context.state, context.game.id) : std::nullopt;
    if (fixture && fixture->next_of_match) {
        view["next_game"] = fixture->next_of_match->text();
    }
}

void Tournaments::add_tags(const GameContext& context, hive::Tags& tags) const {
    if (const auto fixture = fixture_of(context.state, context.game.id)) {
        tags["Event"] = fixture->title;
        tags["Round"] = fixture->round;
    }
}

}  // namespace chesshive::modes::tournaments
