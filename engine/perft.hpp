// Counts the move paths of a given length: the standard check of a move generator.
#pragma once

#include "engine/position.hpp"

namespace chesshive::chess {

std::uint64_t perft(const Position& position, int depth);

}  // namespace chesshive::chess
