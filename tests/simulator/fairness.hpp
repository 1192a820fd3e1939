// Duels, ballots and a tournament, through what befalls a hobby BBS.
#pragma once

#include "simulator/world.hpp"

namespace chesshive::sim {

// Each seed has three of: a power cut, a dead mailer, a clock that slips, and a restored arbiter.
// Throws at an unfair result, which it tells by the true time and by no node's own measure.
void fair_results(World& world);

}  // namespace chesshive::sim
