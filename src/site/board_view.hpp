// A position for the page's templates, and moves for its replay script.
#pragma once

#include "site/pages.hpp"

namespace chesshive::site {

// The pieces, with the last move and any check marked. It is flipped if Black is to move.
render::View board_view(render::Templates& templates, const chess::Game& game,
                        const std::optional<hive::Ending>& end);

// The board, with the game's number, opening, last move and notes.
render::View card_view(const Pages& pages, const node::Game& game);

// For a reader who cannot see the board: each side's pieces, and those that it has taken.
std::vector<render::View> side_views(render::Templates& templates, const chess::Game& game);

// One of the four forms that a ply has in `data-chess`, where a1 is 0 and a2 is 1.
render::Json viewer_ply(const chess::Position& position, chess::Move move);

// Each legal move's SAN, UCI and viewer form, so that the page needs no rules of its own.
render::Json legal_moves_json(const chess::Position& position);

}  // namespace chesshive::site
