// The published files that a power cut could still take back, each with a stamp of how it was left.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

struct Unsynced {
    Path file;
    std::int64_t stamp = 0;
};

class UnsyncedFiles : public Tables {
public:
    using Tables::Tables;

    void add(const Unsynced& each) {
        database_.run("REPLACE INTO unsynced VALUES (?, ?)", each.file.native(), each.stamp);
    }

    template <class Visit>
    void for_each(Visit visit) const {
        auto rows = database_.query("SELECT file, stamp FROM unsynced");
        std::string file;
        for (std::int64_t stamp = 0; rows.next(file, stamp);) {
            visit(Unsynced{file, stamp});
        }
    }

    void clear() { database_.run("DELETE FROM unsynced"); }
};

// While it lives, commits are not synced. A power cut may undo the latest, but damages nothing.
class LaxCommits {
public:
    explicit LaxCommits(Database& database) : database_(database) {
        database.run_script("PRAGMA synchronous = NORMAL");
    }
    LaxCommits(const LaxCommits&) = delete;
    LaxCommits& operator=(const LaxCommits&) = delete;
    // To go on with lax commits would be worse than to end the program.
    // NOLINTNEXTLINE(bugprone-exception-escape)
    ~LaxCommits() { database_.run_script("PRAGMA synchronous = FULL"); }

private:
    Database& database_;
};

}  // namespace chesshive::store
