// Counting material, and play by that alone.
#pragma once

#include <optional>
#include <vector>

#include "engine/position.hpp"

namespace chesshive::chess {

// White's material on the board less Black's, in pawns.
int material_lead(const Position& position);

// Who wins if the side to move runs out of time: the other, unless no legal moves could lead to its
// mate (FIDE 6.9). That is judged by the pieces and the next move; a locked position is not seen.
std::optional<Color> winner_on_time(const Position& position);

// The legal moves, with the captures first: of the greatest piece, and then by the least.
MoveList greediest_first(const Position& position);

// The lead of the side to move once so many plies are played, each side doing its best. A mate
// outweighs any material, and a stalemate counts as level.
int material_worth(const Position& position, int plies);

// The moves that leave the mover best off by that measure.
std::vector<Move> best_by_material(const Position& position, int plies);

}  // namespace chesshive::chess
