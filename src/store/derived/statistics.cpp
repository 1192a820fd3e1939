#include "store/derived/statistics.hpp"

#include "store/derived/lines.hpp"

namespace chesshive::store {
namespace {

Day week_start(Day today) {
    return today - std::chrono::days{6};
}

}  // namespace

void Leaderboards::cut_to(std::size_t places) {
    const auto cut = [&](auto&... boards) {
        (boards.resize(std::min(places, boards.size())), ...);
    };
    cut(moves, checkmates, week, streaks, nodes);
    for (auto& [name, board] : of_modes) {
        cut(board);
    }
}

void Statistics::mark_all_stale() {
    database_.run("INSERT OR IGNORE INTO stale_players SELECT key FROM players");
    database_.run("INSERT OR IGNORE INTO stale_players SELECT key FROM spellings");
    database_.run(
        "INSERT OR IGNORE INTO stale_players SELECT DISTINCT player FROM entries "
        "WHERE player NOTNULL");
}

void Statistics::mark_stale(const std::string& player) {
    database_.run("INSERT OR IGNORE INTO stale_players VALUES (?)", player);
}

void Statistics::mark_stale_in(GameId game) {
    for (const auto& person : Lines{database_}.people_in(game)) {
        mark_stale(person);
    }
}

std::vector<std::string> Statistics::take_stale(int most) {
    return database_.column<std::string>(
        "DELETE FROM stale_players WHERE player IN (SELECT player FROM stale_players LIMIT ?) "
        "RETURNING player",
        most);
}

int Statistics::moves_of(Address node) const {
    return database_.first<int>("SELECT moves + unranked FROM node_moves WHERE node = ?", node)
        .value_or(0);
}

int Statistics::players_in_week(Day today, int most) const {
    return *database_.first<int>(
        "SELECT count(*) FROM "
        "(SELECT DISTINCT player FROM player_days WHERE day BETWEEN ? AND ? LIMIT ?)",
        week_start(today), today, most);
}

// Each ranked player is counted by their last streak of the week, which needs no sorting. A streak
// that reaches yesterday is always the last.
int Statistics::all_players_in_week(Day today) const {
    return *database_.first<int>(R"(
SELECT (SELECT count(*) FROM streaks AS own INDEXED BY streaks_by_last
        WHERE last >= ?1 AND first <= ?2 AND (last >= ?2 - 1 OR NOT EXISTS (
            SELECT 1 FROM streaks WHERE player = own.player AND last > own.last AND first <= ?2)))
     + (SELECT count(DISTINCT player) FROM unranked_days AS own
        WHERE day BETWEEN ?1 AND ?2 AND moves > 0 AND NOT EXISTS (
            SELECT 1 FROM player_days WHERE player = own.player AND day BETWEEN ?1 AND ?2))
)",
                                 week_start(today), today);
}

// A player is shown as their latest move spelled them.
std::vector<Standing> Statistics::standings(Rows rows) const {
    std::vector<Standing> found;
    Standing standing;
    for (std::int64_t player = 0; rows.next(player, standing.score);) {
        database_.query("SELECT last_name, last_address, key FROM players WHERE player = ?", player)
            .next(standing.player, standing.person);
        found.push_back(standing);
    }
    return found;
}

// CROSS JOIN keeps SQLite from copying the week's sums to a table first.
Leaderboards Statistics::leaderboards(Day today, int places) const {
    Leaderboards boards;
    boards.moves = standings(database_.query(
        "SELECT player, moves FROM players WHERE moves > 0 ORDER BY moves DESC, shown, key LIMIT ?",
        places));
    boards.checkmates =
        standings(database_.query("SELECT player, checkmates FROM players WHERE checkmates > 0 "
                                  "ORDER BY checkmates DESC, shown, key LIMIT ?",
                                  places));
    boards.week = standings(database_.query(
        "SELECT player, score FROM (SELECT player, sum(moves) AS score FROM player_days "
        "WHERE day BETWEEN ? AND ? GROUP BY player) CROSS JOIN players USING (player) "
        "ORDER BY score DESC, shown, key LIMIT ?",
        week_start(today), today, places));
    boards.streaks = standings(database_.query(
        "SELECT player, min(last, ?1) - first + 1 AS score FROM streaks "
        "INDEXED BY streaks_by_last JOIN players USING (player) "
        "WHERE last >= ?1 - 1 AND first <= ?1 ORDER BY score DESC, shown, key LIMIT ?2",
        today, places));
    boards.nodes = database_
                       .query(
                           "SELECT node, moves FROM node_moves WHERE moves > 0 ORDER BY moves "
                           "DESC, node LIMIT ?",
                           places)
                       .all(&NodeStanding::node, &NodeStanding::moves);
    return boards;
}

}  // namespace chesshive::store
