// The people whose challenges somebody refuses. Only that person's own node knows of it.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::modes::duels {

// Under any of the names of either.
bool is_blocked_by(const ReadTransaction& state, const Player& person, const Player& other);

// BLOCK and UNBLOCK.
void add_block_verbs(commands::Verbs& verbs);

}  // namespace chesshive::modes::duels
