// A position for the pages' templates.
#pragma once

#include "site/pages.hpp"

namespace chesshive::site {

// The pieces, with the last move and any check marked. It is flipped if Black is to move.
Json board_view(Templates& templates, const chess::Game& game,
                const std::optional<hive::Ending>& end);

// The board, with the game's number, opening, last move and notes.
Json card_view(const Pages& pages, const node::Game& game);

// All that a page needs to show a game which is not the hive's, and to play on from it.
Json scratch_view(Templates& templates, const chess::Game& game);

// For a reader who cannot see the board: each side's pieces, and those that it has taken.
Json side_views(Templates& templates, const chess::Game& game);

}  // namespace chesshive::site
