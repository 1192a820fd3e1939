// A full-width search for forced mates. Depths count the attacker's moves.
#pragma once

#include <optional>

#include "engine/position.hpp"

namespace chesshive::modes {

constexpr int deepest_mate = 3;

// The fewest moves in which the side to move mates against any defence.
std::optional<int> shortest_mate(const chess::Position& position, int most = deepest_mate);

// Whether mate follows against any defence within so many moves, this one included.
bool forces_mate(const chess::Position& position, chess::Move move, int moves);

// The defence that holds out longest against a mate in so many more moves. Every node picks the
// same one. Nothing if the side to move is mated.
std::optional<chess::Move> best_defence(const chess::Position& position, int moves);

}  // namespace chesshive::modes
