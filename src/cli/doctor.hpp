// Finds the usual mistakes in a node's set-up, and says how to mend each.
#pragma once

#include "cli/home.hpp"
#include "commands/administered.hpp"

namespace chesshive::cli {

using commands::Finding;

std::vector<Finding> examine(Home& home);

}  // namespace chesshive::cli
