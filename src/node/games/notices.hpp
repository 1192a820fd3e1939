// Tells players of the moves admitted here that have left their game's line, lost their credit or
// come back.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// The subject of the notifications about one move.
std::string subject_of_move(GameId game, Ply ply, Time time);

// A move is no longer followed after its ply is sealed.
void review_own_moves(WriteTransaction& update);

}  // namespace chesshive::node
