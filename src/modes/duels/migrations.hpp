// What a node keeps of duels for itself: clocks, conditional moves and the arbiter's timers.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::modes::duels {

store::LocalTables duel_tables();

}  // namespace chesshive::modes::duels
