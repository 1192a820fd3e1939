// Moves that are bought beyond the daily limit. One that is displaced, or left unused, is refunded.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::modes::credits {

// Today's, less those that are refunded.
int moves_bought(const node::ReadTransaction& state, const hive::Player& player);

// The player must be able to pay.
void buy_move(node::WriteTransaction& update, const hive::Player& player);

// Whenever games have changed.
void note_moves_used(node::WriteTransaction& update, std::span<const hive::GameId> refolded);
void refund_moves(node::WriteTransaction& update);

}  // namespace chesshive::modes::credits
