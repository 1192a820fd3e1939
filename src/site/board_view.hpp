// A position for the pages' templates.
#pragma once

#include "site/pages.hpp"

namespace chesshive::site {

// The pieces, with the last move and any check marked. It is flipped if Black is to move.
render::Json board_view(render::Templates& templates, const chess::Game& game,
                        const std::optional<hive::Ending>& end);

// The board, with the game's number, opening, last move and notes.
render::Json card_view(const Pages& pages, const node::Game& game);

// All that a page needs to show a game which is not the hive's, and to play on from it.
render::Json scratch_view(render::Templates& templates, const chess::Game& game);

// For a reader who cannot see the board: each side's pieces, and those that it has taken.
render::Json side_views(render::Templates& templates, const chess::Game& game);

}  // namespace chesshive::site
