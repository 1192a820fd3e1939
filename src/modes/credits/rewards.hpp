// What the arbiter pays for sealed play and for puzzles.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::modes::credits {

// Nothing that came before the first call earns.
void begin_rewarding(WriteTransaction& update);

void reward_what_is_new(WriteTransaction& update);

}  // namespace chesshive::modes::credits
