// Moves that are bought beyond the daily limit. One that is displaced, or left unused, is refunded.
#pragma once

#include "node/update.hpp"

namespace chesshive::modes::credits {

// Today's, less those that are refunded.
int moves_bought(const node::State& state, const hive::Player& player);

// The player must be able to pay.
void buy_move(node::Update& update, const hive::Player& player);

// Whenever games have changed.
void note_moves_used(node::Update& update, std::span<const hive::GameId> refolded);
void refund_moves(node::Update& update);

}  // namespace chesshive::modes::credits
