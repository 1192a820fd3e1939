// What a node keeps of puzzles for itself: attempts, proofs, and the games that it has searched.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::modes {

store::LocalTables puzzle_tables();

}  // namespace chesshive::modes
