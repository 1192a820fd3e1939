// A home in one file: its database, with the files that nothing can make again in a table.
#pragma once

#include "cli/home.hpp"

namespace chesshive::cli {

void back_up(Home& home, const Path& backup);

// The home may be damaged or absent. Returns the folder that keeps the files that were replaced.
std::optional<Path> restore_home(const Path& home, const Path& backup);

// A backup that was copied into place by hand must not go on holding the key.
void forget_backed_up_files(store::Database& database);

}  // namespace chesshive::cli
