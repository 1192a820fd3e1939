// What a node does for its own players' duels unasked: it starts them, plays conditional moves,
// keeps the clocks and calls time.
#pragma once

#include "modes/duels/duel.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::duels {

// After which a challenge lapses.
constexpr std::chrono::days challenge_life{7};

// The duels that have changed since their players were last written to.
std::string_view changes_table();
void note_change(WriteTransaction& update, GameId game);
std::vector<GameId> take_changes(WriteTransaction& update);

// Signs a player's entry and attends to its duel. The reply will show them how that stands.
Duel act(WriteTransaction& update, const Player& player, const hive::Entry& entry);

}  // namespace chesshive::modes::duels
