// Every right way through a puzzle, for a page that has no rules and no server.
#pragma once

#include "modes/puzzle/goal.hpp"
#include "render/json.hpp"

namespace chesshive::modes {

// The `legal` moves, and for each `right` one the `defence` and the `turn` that follows it.
Json turn_json(const Goal& goal, const chess::Position& position, int moves);

}  // namespace chesshive::modes
