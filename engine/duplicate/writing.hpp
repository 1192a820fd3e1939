// A game as a list of moves, as PGN and as JSON. docs/duplicate.md and
// docs/api.md have the forms.
#pragma once

#include "engine/duplicate/reading.hpp"

namespace chesshive::duplicate {

// A round to a line.
std::string write_list(const Game& game);

std::string write_pgn(const Game& game, Board board);

std::string write_json(const Game& game);
std::string write_json(const Refusal& refusal);

}  // namespace chesshive::duplicate
