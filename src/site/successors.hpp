// The game that has begun in the place of a shared one, to which its page leads on.
#pragma once

#include "site/pages.hpp"

namespace chesshive::site {

std::optional<GameId> successor_of(const ReadTransaction& state, const node::Game& game);

// The pages of games whose successor is no longer the one that they link to.
void mark_successors_stale(const Pages& pages);

}  // namespace chesshive::site
