// People who earn, spend and enter tournaments, and a check that the money adds up.
#pragma once

#include "simulator/world.hpp"

namespace chesshive::sim {

// Schedules two tournaments, and lets the hive play them through a fault. Throws if a promise is
// broken.
void tournaments_under_faults(World& world);

// Throws if a balance is negative, or a credit has been made or lost.
void check_the_books(Station& station);

// Every wallet's statement and every tournament, as a text to compare.
std::string economy_as_seen_in(const node::ReadTransaction& state);

}  // namespace chesshive::sim
