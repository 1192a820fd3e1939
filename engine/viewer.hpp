// Games and moves as the JSON that a page's board is drawn from, so that it needs no rules of its
// own. docs/templates.md has the form. No text in it needs escaping.
#pragma once

#include <string>

#include "engine/game.hpp"

namespace chesshive::chess {

// The start, and each ply.
std::string viewer_data(const Game& game);

// For each ply, the fields of the FEN that a board does not show. It is plain text, with commas.
std::string viewer_states(const Game& game);

// White's lead in material at the start and after each ply. It is plain text, with commas.
std::string viewer_leads(const Game& game);

// A legal move's `san`, `uci` and `ply`, and White's `lead` after it if it changes that.
std::string viewer_move(const Position& position, Move move);

// A list of all of them.
std::string viewer_moves(const Position& position);

// The same in few bytes, for a page's attribute: "e4 e2e4 [33,35] 0;", each with the lead after it.
std::string viewer_move_rows(const Position& position);

}  // namespace chesshive::chess
