// What plies that come and go add to the statistics, gathered so that each row is written once.
#pragma once

#include <span>

#include "hive/score.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

// It must be written before the statistics are read, and within the same transaction.
class Tallies {
public:
    explicit Tallies(Database& database);
    ~Tallies();

    // Counts some plies of a game in (+1) or out (-1), once its new line is stored. Of a game that
    // is not ranked it counts only each player's share, and the hive's days.
    void count(GameId game, std::span<const hive::ScoredPly> plies, int change,
               bool is_ranked = true);
    void write();

private:
    struct Held;

    Database& database_;
    std::unique_ptr<Held> held_;
};

}  // namespace chesshive::store
