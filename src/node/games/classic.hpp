// The kind of game that every node knows: anyone may play the next move, and the fold settles
// races.
#pragma once

#include "node/games/kind.hpp"

namespace chesshive::node {

const Kind& classic_kind();

}  // namespace chesshive::node
