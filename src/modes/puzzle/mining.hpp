// Where the arbiter finds a puzzle that it has not posted before.
#pragma once

#include "modes/puzzle/puzzle.hpp"
#include "node/update.hpp"

namespace chesshive::modes {

// From the hive's finished games if they hold one, else from the file, else one of our own.
Puzzle find_puzzle(node::Update& update, const std::optional<Path>& file);

// Those of our own that are never posted, and are always there to practise on.
std::vector<Puzzle> practice_puzzles();

}  // namespace chesshive::modes
