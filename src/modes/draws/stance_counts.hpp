// How many people take each stance in a game. A game that is played by vote may have thousands, so
// there the counts are kept up as entries come.
#pragma once

#include "modes/draws/proposals.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes {

std::string_view stance_tables();

StanceCounts count_stances(const ReadTransaction& state, const node::Game& game);

}  // namespace chesshive::modes
