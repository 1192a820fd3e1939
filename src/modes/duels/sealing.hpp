// The arbiter's part in duels: it seals results, and forfeits a seat whose node has gone.
#pragma once

#include "modes/duels/duel.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::duels {

// Makes a duel final as it stands, with this end.
void seal(WriteTransaction& update, const Duel& duel, const hive::Ending& end);

// When the arbiter advances.
void seal_what_has_settled(WriteTransaction& update);

// Seals each duel in which a node has a seat.
void seal_all_at(WriteTransaction& update, Address member);

}  // namespace chesshive::modes::duels
