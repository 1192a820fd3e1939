// Watches every station, and throws as soon as one of them breaks a promise of the protocol.
#pragma once

#include <deque>

#include "simulator/station.hpp"

namespace chesshive::sim {

class Referee {
public:
    void record_admitted(hive::GameId game, hive::Ply ply, const hive::Byline& byline);
    void record_told(const Station& station, const store::StoredNotification& notice);

    // Reads the games that have changed. Reading replays them, so each line is legal.
    void inspect(Station& station);

    // A restored backup goes back on what the station held, and on the moves that it took since.
    void record_restored(Station& station, Time backed_up);

    // Of a kind of game that the station knows.
    bool lacks_a_ballot(Station& station) const;
    // Once the network has healed: every ply that was ever sealed stands at this station, and the
    // last that each of its players heard of a move is true.
    void check_outcome(Station& station) const;

    int moves() const { return static_cast<int>(admitted_.size()); }
    // The moves that do not stand at this station.
    int displaced(Station& station) const;
    int deepest_rollback() const { return deepest_rollback_; }

private:
    struct Admitted {
        hive::GameId game;
        hive::Ply ply = 0;
        hive::Byline byline;
        bool believed_to_stand = true;
        bool is_forgotten = false;

        bool stands_at(Station& station) const;
    };

    void record_sealed(hive::GameId game, const hive::Line& line);

    std::vector<Admitted> admitted_;
    std::map<std::pair<Address, hive::GameId>, hive::Line> held_;
    std::map<hive::GameId, hive::Line> sealed_;
    int deepest_rollback_ = 0;
};

}  // namespace chesshive::sim
