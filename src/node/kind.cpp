#include "node/kind.hpp"

#include "node/state.hpp"

namespace chesshive::node {

using hive::GameId;

std::vector<GameId> Kind::standing_games(const State& /*state*/) const {
    return {};
}

std::vector<GameId> Kind::changed_by(const State& /*state*/, const hive::Entry& entry) const {
    const auto game = GameId::parse(entry.topic);
    return game && game->series == traits().letter ? std::vector{*game} : std::vector<GameId>{};
}

GameId Kind::lowest_open(const State& /*state*/) const {
    return range().first;
}

std::vector<Participant> Kind::participants(const State& state, const Game& game,
                                            hive::Ply first) const {
    std::vector<Participant> found;
    for (hive::Ply ply = std::max(first, 1); ply <= game.length(); ++ply) {
        const auto& byline = game.at(ply).byline;
        found.push_back({byline.player, state.person_of(byline), ply});
    }
    return found;
}

void Kind::seal_ending(Update& /*update*/, const Game& /*game*/, const hive::Ending& /*end*/,
                       std::span<const hive::Report> /*reports*/) const {}

}  // namespace chesshive::node
