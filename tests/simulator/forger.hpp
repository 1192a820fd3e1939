// Somebody who sends netmail in the players' names, and cannot read theirs.
#pragma once

#include "simulator/world.hpp"

namespace chesshive::sim {

// People duel, bet and enter a tournament while he writes to every node. Throws if he changes
// anything that is theirs, sways a ballot or a game with bets, or is sent a secret.
void forger_among_players(World& world);

}  // namespace chesshive::sim
