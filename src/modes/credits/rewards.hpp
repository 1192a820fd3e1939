// What the arbiter pays for sealed play and for puzzles.
#pragma once

#include "node/update.hpp"

namespace chesshive::modes::credits {

// Nothing that came before the first call earns.
void begin_rewarding(node::Update& update);

void reward_what_is_new(node::Update& update);

}  // namespace chesshive::modes::credits
