// What the published pages know of each other, so that a run rewrites only those that changed.
#pragma once

#include "store/statistics.hpp"

namespace chesshive::store {

class Pages {
public:
    Pages(Database& database, Statistics& statistics)
        : database_(database), statistics_(statistics) {}

    // Its players' pages show these two facts, so a change makes those stale.
    void note_game(hive::GameId game, std::string_view opening, bool has_ended);
    std::string opening(hive::GameId game);

    void mark_archive_stale(std::int64_t page);
    std::vector<std::int64_t> take_stale_archive(int most);

private:
    Database& database_;
    Statistics& statistics_;
};

}  // namespace chesshive::store
