// Mends the site after a power cut. To sync each page would take longer than all the rest of a run,
// so the files are listed instead, and checked by each publishing until they have been synced.
#pragma once

#include <set>

#include "store/local/unsynced.hpp"

namespace chesshive::site {

class Journal {
public:
    explicit Journal(Database& database) : unsynced_(database) {}

    // The folders in which a listed file is not as it was left. A long list is synced and ended.
    std::set<Path> check();

    // For a file that has been written or removed, or found to need neither.
    void note(const Path& file);

private:
    store::UnsyncedFiles unsynced_;
};

}  // namespace chesshive::site
