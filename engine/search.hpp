// An alpha-beta search. It is limited by nodes and never by time, so that it gives the same answer
// to the same game on any machine.
#pragma once

#include "engine/game.hpp"

namespace chesshive::chess {

struct Effort {
    int nodes = 0;  // the first ply is searched whole, even beyond these
    int blur = 0;   // each position is misjudged by up to so many hundredths of a pawn
};

struct Choice {
    Move move;
    int score = 0;  // in hundredths of a pawn, for the mover
};

// The game's position must have a legal move.
Choice search(const Game& game, Effort effort);

}  // namespace chesshive::chess
