// Counting material, and play by that alone.
#pragma once

#include <vector>

#include "engine/position.hpp"

namespace chesshive::chess {

// White's material on the board less Black's, in pawns.
int material_lead(const Position& position);

// The moves that leave the mover best off once so many plies are played, each side doing its best.
// A mate outweighs any material, and a stalemate counts as level.
std::vector<Move> best_by_material(const Position& position, int plies);

}  // namespace chesshive::chess
