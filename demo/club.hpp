// A member of the club, whose rating and history come of games that are really played.
#pragma once

#include "network.hpp"

namespace chesshive::demo {

// Returns what there is to say of it.
std::string seed_club_member(Network& network, const Board& board);

}  // namespace chesshive::demo
