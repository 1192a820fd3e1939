// What a node does unasked: the tick, at which the arbiter seals and nodes compare boards.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

constexpr Duration tick_interval = std::chrono::hours{6};

void on_run(WriteTransaction& update);

}  // namespace chesshive::node
