// What a node does for its own players' duels unasked: it starts them, plays conditional moves,
// keeps the clocks and calls time.
#pragma once

#include "modes/duels/duel.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::duels {

std::string_view upkeep_tables();

// The duels that have changed since their players were last written to.
void note_change(WriteTransaction& update, GameId game);
std::vector<GameId> take_changes(WriteTransaction& update);

// Does at once all that is due in them.
void attend_to(WriteTransaction& update, const std::vector<GameId>& games);

// The move, and before it any offer of a draw that has waited for it.
std::vector<hive::Entry> entries_of_move(const ReadTransaction& state, const Duel& duel,
                                         chess::Move move);

// Whether a member has said that its sysop has paused it.
bool has_paused(const ReadTransaction& state, Address member);
void index_pause(Database& tables, const StoredEntry& entry);

// Signs a player's entries and attends to their duel. The reply will show them how that stands.
Duel act(WriteTransaction& update, const Player& player, const std::vector<hive::Entry>& entries);

}  // namespace chesshive::modes::duels
