// The folded games: each one's board and line, kept in step with the statistics.
#pragma once

#include "hive/event.hpp"
#include "hive/score.hpp"
#include "store/database.hpp"
#include "store/statistics.hpp"
#include "store/tallies.hpp"

namespace chesshive::store {

struct GameSummary {
    hive::GameId id;
    std::optional<hive::Ending> end;
    std::string fen;
    hive::Ply plies = 0;
    hive::Ply sealed_plies = 0;
    bool final = false;
    std::optional<Day> ended_on;  // the day of its last move, if it has ended and had any

    chess::Status status() const { return end ? end->status : chess::Status::Active; }
    bool operator==(const GameSummary&) const = default;
};

GameSummary summarise(hive::GameId game, const hive::Line& line);

class Games {
public:
    explicit Games(Database& database) : database_(database) {}

    // Writes only what differs. Returns the first ply at which the new line leaves the old one or
    // goes beyond it; nothing if the game is just as it was.
    std::optional<hive::Ply> replace(hive::GameId game, const hive::Line& line, Tallies& tallies);
    void remove(hive::GameId game, Tallies& tallies);

    std::optional<GameSummary> summary(hive::GameId game);
    std::optional<hive::Line> line(hive::GameId game);
    std::vector<hive::ScoredPly> plies(hive::GameId game, hive::Ply first = 1);

    // The games from `low` up that have not ended.
    std::vector<hive::GameId> active(hive::GameId low);

    // The active and the ended games: all but those closed with their ends unknown.
    std::vector<hive::GameId> listed(hive::GameId low);

    // The games in a range whose ends are not sealed.
    std::vector<hive::GameId> not_final(hive::GameRange range);

    // Ended games in which somebody moved, the highest first.
    std::vector<hive::GameId> latest_ended(int most, hive::GameRange range = {
                                                         {1}, {hive::limits::game_number}});

    std::vector<hive::GameId> ended_without_memo(std::string_view kind, int most);

    std::optional<hive::GameId> highest_with_moves();
    // The endings of played games are numbered in the order in which this node learned of them.
    std::int64_t last_ending();
    std::vector<hive::GameId> ended_since(std::int64_t ending, int most);

    // Games whose pages no longer show them as they are.
    void mark_stale(hive::GameId game);
    void mark_all_stale();
    std::vector<hive::GameId> stale(int most);
    void mark_fresh(hive::GameId game);

private:
    void replace_plies(hive::GameId game, const std::vector<hive::ScoredPly>& before,
                       const std::vector<hive::ScoredPly>& after, Tallies& tallies);

    Database& database_;
};

}  // namespace chesshive::store
