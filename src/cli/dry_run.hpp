// A run on a copy of the database, which prints what it would do and touches no file.
#pragma once

#include "cli/home.hpp"
#include "node/run.hpp"

namespace chesshive::cli {

void dry_run(Home& home, node::Correspondent& correspondent);

}  // namespace chesshive::cli
