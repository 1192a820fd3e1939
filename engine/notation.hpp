// The standard ways to write a move. For reading what people type, see typed_move.hpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/position.hpp"

namespace chesshive::chess {

// Nf3, exd5, O-O, e8=Q#
std::string to_san(const Position& position, Move move);

// Ng1-f3, e4xd5, O-O, e7-e8=Q#
std::string to_lan(const Position& position, Move move);

// g1f3, e1g1, e7e8q
std::string to_uci(Move move);

// The legal move that is spelled exactly so.
std::optional<Move> from_uci(const Position& position, std::string_view text);

}  // namespace chesshive::chess
