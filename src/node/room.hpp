// Holds each member to its room in the log, by the limits of store/limits.hpp.
#pragma once

#include "node/update.hpp"

namespace chesshive::node {

// For each event that the log holds.
void take_room(Update& update, const hive::Event& event);

// For an event that the log lacks. The error says what its node has too much of.
Result<Done> find_room(Update& update, const hive::Event& event);

}  // namespace chesshive::node
