// Where in the log each classic game's moves are, winners and losers alike. A game has one row.
#pragma once

#include <span>

#include "store/log/event_log.hpp"

namespace chesshive::store {

// Enough of a move to tell, without reading its event, whether it counts and stands in a line.
struct LoggedMove {
    Ply ply = 0;
    Seq seq = 0;
    Time time;
    Address node;
    std::optional<hive::PublicKey> key;
};

class Moves : public Tables {
public:
    using Tables::Tables;

    void add(GameId game, std::span<const LoggedMove> moves);

    // Those that count under the charter, by ply and then in the order of the log.
    std::vector<LoggedMove> of(GameId game, const hive::Charter& charter) const;

    // The first of those that are signed, from one ply to another.
    std::vector<Seq> signed_between(GameId game, Ply first, Ply last, int most,
                                    const hive::Charter& charter) const;
};

}  // namespace chesshive::store
