// People who use the modes: they vote, join teams, talk, ask for draws and solve puzzles.
#pragma once

#include "simulator/world.hpp"

namespace chesshive::sim {

// One command, at any station that knows the modes.
void let_somebody_join_in(World& world);

// All that a station shows of the modes: games, notes, puzzles and leaderboards.
std::string modes_as_seen_at(Station& station);

}  // namespace chesshive::sim
