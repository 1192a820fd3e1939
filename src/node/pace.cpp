#include "node/pace.hpp"

#include <algorithm>

namespace chesshive::node {
namespace {

Duration time_waited(const State& state, const Game& game) {
    return game.plies.empty() ? Duration{0} : state.now - game.plies.back().byline.time;
}

}  // namespace

std::optional<Time> free_from(const State& state, const Game& game) {
    const Duration wait = state.rules().free_wait();
    if (!game.kind->traits().is_ranked || game.end || game.plies.empty() || wait == Duration{0}) {
        return std::nullopt;
    }
    return game.plies.back().byline.time + wait;
}

bool is_free(const State& state, const Game& game) {
    return free_from(state, game) && state.rules().is_free_after(time_waited(state, game));
}

bool is_left_alone(const State& state, const Game& game, const hive::Player& player) {
    const auto moved_last = [&](hive::GameId id) {
        const auto last = state.store.games.plies(id, state.summary(id).value().plies);
        return !last.empty() && state.person_of(last.back().byline) == player.key();
    };
    return state.rules().is_free_after(2 * time_waited(state, game)) &&
           std::ranges::all_of(state.active(), moved_last);
}

std::vector<hive::GameId> furthest_first(const State& state, std::vector<hive::GameId> games) {
    std::map<hive::GameId, std::tuple<bool, bool, hive::Ply>> places;
    for (const auto id : games) {
        const auto game = state.summary(id).value();
        places[id] = {game.seats.empty(), state.kind_of(id)->traits().is_by_vote, -game.plies};
    }
    std::ranges::stable_sort(games, {}, [&](hive::GameId id) { return places.at(id); });
    return games;
}

}  // namespace chesshive::node
