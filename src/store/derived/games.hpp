// The folded games: each one's board and line, kept in step with the statistics.
#pragma once

#include "hive/event.hpp"
#include "hive/score.hpp"
#include "store/db/database.hpp"
#include "store/derived/statistics.hpp"
#include "store/derived/tallies.hpp"

namespace chesshive::store {

// What the store must know of a game's kind.
struct GameKind {
    std::string_view name;
    bool is_ranked = false;  // its plies count for the daily limit, careers and leaderboards
};

struct GameSummary {
    GameId id;
    std::string kind;
    std::optional<hive::Ending> end;
    std::string fen;
    Ply plies = 0;
    Ply sealed_plies = 0;
    bool final = false;
    std::optional<Day> ended_on;  // unless nobody moved
    std::optional<Time> ended_at;
    std::optional<std::string> start;  // a FEN, unless it is the usual one
    bool is_waiting = false;
    std::vector<Byline> seats{};

    chess::Status status() const { return end ? end->status : chess::Status::Active; }
    chess::Position start_position() const;
    bool operator==(const GameSummary&) const = default;
};

GameSummary summary_of(GameId game, GameKind kind, const hive::Line& line);

// Games of every kind.
class Games : public Tables {
public:
    using Tables::Tables;

    // Writes only what differs. Returns the first ply at which the new line leaves the old one or
    // goes beyond it; nothing if the game is just as it was.
    std::optional<Ply> replace(GameId game, GameKind kind, const hive::Line& line,
                               Tallies& tallies);
    void remove(GameId game, Tallies& tallies);

    std::optional<GameSummary> summary(GameId game) const;
    std::optional<hive::Line> line(GameId game) const;
    std::vector<hive::ScoredPly> plies(GameId game, Ply first = 1) const;

    // These four are in the order of the games' numbers.
    std::vector<GameId> all(hive::GameRange range) const;
    std::vector<GameId> unended(hive::GameRange range) const;
    // Unended, and not waiting for a player.
    std::vector<GameId> being_played(hive::GameRange range) const;
    std::vector<GameId> not_final(hive::GameRange range) const;

    std::vector<GameId> unended_with_a_seat_for(const std::string& person) const;
    // Those that have a verdict which is not final, the latest first.
    std::vector<GameId> unsealed_endings(hive::GameRange range, int most) const;
    std::vector<GameId> unsealed_endings_of(const std::string& person) const;
    // These two give ended games in which somebody moved.
    std::vector<GameId> latest_ended(int most) const;
    std::vector<GameId> highest_ended(int most, hive::GameRange range) const;

    std::optional<GameId> highest(hive::GameRange range) const;
    std::optional<GameId> highest_with_moves(hive::GameRange range) const;

    // The endings of played games are numbered in the order in which this node learned of them.
    std::int64_t last_ending() const;
    std::vector<GameId> ended_since(std::int64_t ending, int most) const;

    // Games whose pages no longer show them as they are.
    void mark_stale(GameId game);
    void mark_all_stale();
    std::vector<GameId> stale(int most) const;
    void mark_fresh(GameId game);

private:
    void replace_plies(GameId game, bool is_ranked, const hive::Line& before,
                       const hive::Line& after, Tallies& tallies);
};

}  // namespace chesshive::store
