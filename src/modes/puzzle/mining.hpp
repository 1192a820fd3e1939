// Where the arbiter finds a puzzle that it has not posted before.
#pragma once

#include "modes/puzzle/puzzle.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes {

// From the hive's finished games if they hold one, else from the file, else one of our own.
Puzzle find_puzzle(WriteTransaction& update, PuzzleKind puzzle_kind,
                   const std::optional<Path>& file);

// Those of our own that are never posted, and are always there to practise on.
std::vector<Puzzle> practice_puzzles(const ReadTransaction& state);

}  // namespace chesshive::modes
