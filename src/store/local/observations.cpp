#include "store/local/observations.hpp"

namespace chesshive::store {

std::optional<hive::Observation> Observations::of(GameId game) const {
    return database_.query("SELECT moves, idle, patience FROM watches WHERE game = ?", game)
        .first(&hive::Observation::moves, &hive::Observation::idle, &hive::Observation::patience);
}

void Observations::forget_all_but(hive::GameRange unsealed) {
    database_.run(
        "DELETE FROM watches WHERE game NOT IN "
        "(SELECT game FROM games WHERE game BETWEEN ? AND ? AND NOT final)",
        unsealed.first, unsealed.last);
}

void Observations::replace(const std::vector<hive::ObservedGame>& games) {
    for (const auto& game : games) {
        const auto& [moves, idle, patience] = game.observation.value();
        database_.run("REPLACE INTO watches VALUES (?, ?, ?, ?)", game.id, moves, idle, patience);
    }
}

}  // namespace chesshive::store
