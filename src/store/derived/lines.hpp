// The plies that stand in each game that has any. A game has one row.
#pragma once

#include <set>

#include "store/db/database.hpp"

namespace chesshive::store {

// A ply, by what orders the plies of all games.
struct Played {
    Byline byline;
    GameId game;
    Ply ply = 0;

    bool is_later_than(const Played& other) const {
        return std::tie(byline.time, game, ply) >
               std::tie(other.byline.time, other.game, other.ply);
    }
};

class Lines : public Tables {
public:
    using Tables::Tables;

    void replace(GameId game, bool is_ranked, const std::vector<hive::PlayedMove>& plies);

    bool is_ranked(GameId game) const;
    std::vector<hive::PlayedMove> plies(GameId game, chess::Position start) const;
    std::set<std::string> people_in(GameId game) const;

    // For each ranked ply of a person's in that time, how long after the ply before it came.
    std::vector<Duration> waits_ended(const std::string& person, Time start, Time end) const;
    // A person's last ply in any ranked game.
    std::optional<Played> latest_of(const std::string& person) const;

private:
    template <class Visit>
    void for_each_ply(GameId game, Visit visit) const;
    Rows ranked_games(const std::string& person, Time since) const;
};

}  // namespace chesshive::store
