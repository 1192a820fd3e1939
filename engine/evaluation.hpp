// What a position is worth as it stands, with no look ahead.
#pragma once

#include "engine/position.hpp"

namespace chesshive::chess {

// In hundredths of a pawn, for the side to move. It uses integers alone, so every machine agrees.
int evaluate(const Position& position);

}  // namespace chesshive::chess
