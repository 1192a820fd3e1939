// Finds the usual mistakes in a node's set-up, and says how to mend each.
#pragma once

#include "cli/home.hpp"

namespace chesshive::cli {

struct Finding {
    std::string fault;
    std::string remedy;
};

std::vector<Finding> examine(Home& home);

}  // namespace chesshive::cli
