// Moves that are bought beyond the daily limit. One that is displaced, or left unused, is refunded.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::modes::credits {

// Today's, less those that are refunded.
int moves_bought(const ReadTransaction& state, const Player& player);

// The player must be able to pay.
void buy_move(WriteTransaction& update, const Player& player);

// Whenever games have changed.
void note_moves_used(WriteTransaction& update, std::span<const GameId> refolded);
void refund_moves(WriteTransaction& update);

}  // namespace chesshive::modes::credits
