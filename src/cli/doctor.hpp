// Finds the usual mistakes in a node's set-up, and says how to mend each.
#pragma once

#include "cli/home.hpp"
#include "commands/call.hpp"
#include "node/setting.hpp"

namespace chesshive::cli {

using node::Finding;

std::vector<Finding> examine(Home& home);

}  // namespace chesshive::cli
