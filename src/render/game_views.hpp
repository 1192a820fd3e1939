// Boards, games and plies, as templates of plain text see them.
#pragma once

#include "node/games/kind.hpp"
#include "render/phrases.hpp"

namespace chesshive::render {

// With the side to move at the bottom.
View text_board_view(Templates& templates, const chess::Game& game,
                     const std::optional<hive::Ending>& end);

View time_view(Time time);
View ply_view(const hive::ScoredPly& ply);

// Adds the game's number, and what templates need to know of its kind.
View with_identity(View view, const node::Game& game);

// Adds who has the `seats`, if there are any. A game that waits for a player is not `active`.
View with_seats(View view, Templates& templates, const std::vector<hive::Byline>& seats,
                bool is_waiting);

// The board, with that and the last move.
View game_view(Templates& templates, const node::Game& game);

// "a3 a4 Nc3", by piece. Empty once the game has ended.
std::string list_legal_moves(const hive::Line& line);
bool is_listed_before(std::string_view san, std::string_view other);

}  // namespace chesshive::render
