// Reads a game's moves that count, ply by ply, only as far as they are asked for.
#pragma once

#include "hive/fold.hpp"
#include "store/database.hpp"

namespace chesshive::store {

class Candidates {
public:
    using Placed = std::pair<hive::Ply, hive::Candidate>;

    Candidates(const Database& database, hive::GameId game, hive::Ply first,
               const hive::Charter& charter);

    // The plies must be asked for in turn.
    std::vector<hive::Candidate> take(hive::Ply ply);

    // Those that have no place in the game's line, in order of their plies.
    static std::vector<Placed> rivals(const Database& database, hive::GameId game,
                                      const hive::Line& line, int most,
                                      const hive::Charter& charter);

private:
    Rows rows_;
    const hive::Charter& charter_;
    std::optional<Placed> ahead_;
};

}  // namespace chesshive::store
