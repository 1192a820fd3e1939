// Putting a backup in place of a home, which may be damaged or absent.
#pragma once

#include "base/files.hpp"

namespace chesshive::cli {

struct Restored {
    std::optional<Path> former;  // the folder that keeps what was replaced
    // Whether the home could still tell which secrets are the present ones.
    bool knows_players_secrets = false;
    bool knows_own_secrets = false;
};

Restored restore_home(const Path& home, const Path& backup);

}  // namespace chesshive::cli
