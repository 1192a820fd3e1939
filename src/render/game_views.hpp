// Boards, games and plies, as templates of plain text see them.
#pragma once

#include "hive/masks.hpp"
#include "node/games/kind.hpp"
#include "render/phrases.hpp"

namespace chesshive::render {

// With the side to move at the bottom, unless another is given.
Json text_board_view(Templates& templates, const chess::Game& game,
                     const std::optional<hive::Ending>& end,
                     std::optional<Color> bottom = std::nullopt);

Json ply_view(const Masks& masks, const hive::ScoredPly& ply);

// Adds the game's number, and what templates need to know of its kind.
Json with_identity(Json view, const node::Game& game);

// Adds who has the `seats`, if there are any. A game that waits for a player is not `active`.
Json with_seats(const Masks& masks, Json view, Templates& templates,
                const std::vector<Byline>& seats, bool is_waiting);

// The board, with that and the last move.
Json game_view(const Masks& masks, Templates& templates, const node::Game& game,
               std::optional<Color> bottom = std::nullopt);

// "a3 a4 Nc3", by piece. Empty once the game has ended.
std::string list_legal_moves(const hive::Line& line);
bool is_listed_before(std::string_view san, std::string_view other);

}  // namespace chesshive::render
