// The places of a home that hold secrets or private mail, and keeping other Unix users out of them.
#pragma once

#include "cli/config.hpp"

namespace chesshive::cli {

// Everybody may pass through a new home to its site, and only its owner may change what it holds.
void make_home_folder(const Path& home);

// The private folders that a run needs, and the site.
void make_working_folders(const Config& config);
// Those that the home's own binkd.conf names.
void make_binkd_folders(const Path& home);

// The files and folders, in the home or named by its config, that are this node's alone. Some may
// not exist.
std::vector<Path> private_places(const Path& home, const Config& config);

// Closes those that everybody can read, as a copy or an earlier release leaves them. Returns the
// ones that it closed.
std::vector<Path> close_private_places(const Path& home, const Config& config);

}  // namespace chesshive::cli
