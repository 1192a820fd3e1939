// What a node does unasked: the tick, at which the arbiter seals and nodes compare boards.
#pragma once

#include "node/update.hpp"

namespace chesshive::node {

constexpr Duration tick_interval = std::chrono::hours{6};

void keep_up(Update& update);

}  // namespace chesshive::node
