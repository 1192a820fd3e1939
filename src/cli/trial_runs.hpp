// Runs on a copy of the database: to show what a run would do, or to find the mail that kills it.
#pragma once

#include "cli/home.hpp"
#include "node/run.hpp"

namespace chesshive::cli {

// Prints what a run would do, and touches no file.
void dry_run(Home& home, node::Correspondent& correspondent);

// As node::run. If the previous run did not end, the waiting mail is first tried on a copy of the
// database in another process, and whatever kills that too is moved to bad/. So a run that the
// sysop or a power cut stopped puts the blame on no message.
int run_warily(Home& home, node::Correspondent& correspondent);

}  // namespace chesshive::cli
