#include "store/watches.hpp"

namespace chesshive::store {

std::optional<hive::Watch> Watches::of(hive::GameId game) {
    hive::Watch watch;
    auto row = database_.query("SELECT moves, idle, patience FROM watches WHERE game = ?", game);
    return row.next(watch.moves, watch.idle, watch.patience) ? std::optional{watch} : std::nullopt;
}

void Watches::forget_all_but(hive::GameRange unsealed) {
    database_.run(
        "DELETE FROM watches WHERE game NOT IN "
        "(SELECT game FROM games WHERE game BETWEEN ? AND ? AND NOT final)",
        unsealed.first, unsealed.last);
}

void Watches::replace(const std::vector<hive::WatchedGame>& games) {
    for (const auto& game : games) {
        const auto& [moves, idle, patience] = game.watch.value();
        database_.run("REPLACE INTO watches VALUES (?, ?, ?, ?)", game.id, moves, idle, patience);
    }
}

}  // namespace chesshive::store
