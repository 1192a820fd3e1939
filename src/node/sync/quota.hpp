// Holds each member to its quota in the log, by the limits of store/limits.hpp.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// For each event that the log holds.
void use_quota(WriteTransaction& update, const hive::Event& event);

// For an event that the log lacks. The error says what its node has too much of.
Result<Done> check_quota(WriteTransaction& update, const hive::Event& event);

}  // namespace chesshive::node
