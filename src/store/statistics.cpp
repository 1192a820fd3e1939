#include "store/statistics.hpp"

namespace chesshive::store {
namespace {

constexpr std::chrono::days one_day{1};

Day week_start(Day today) {
    return today - 6 * one_day;
}

}  // namespace

Statistics::PlayerId Statistics::count(const hive::ScoredPly& ply, int change) {
    const std::string key = ply.credit.player.key();
    auto player = database_.first<PlayerId>("SELECT player FROM players WHERE key = ?", key);
    if (!player) {
        database_.run("INSERT INTO players (key) VALUES (?)", key);
        player = database_.last_row();
    }
    database_.run("UPDATE players SET moves = moves + ? WHERE player = ?", change, player);
    if (ply.earns_checkmate) {
        database_.run("UPDATE players SET checkmates = checkmates + ? WHERE player = ?", change,
                      player);
    }
    database_.run(
        "INSERT INTO node_moves VALUES (?1, ?2) ON CONFLICT DO UPDATE SET moves = moves + ?2",
        ply.credit.node, change);

    if (database_.run("UPDATE player_days SET moves = moves + ? WHERE day = ? AND player = ?",
                      change, ply.day, player) == 0) {
        database_.run("INSERT INTO player_days VALUES (?, ?, 1)", ply.day, player);
        add_day(*player, ply.day);
    } else if (change < 0 &&
               database_.run("DELETE FROM player_days WHERE day = ? AND player = ? AND moves = 0",
                             ply.day, player) > 0) {
        remove_day(*player, ply.day);
    }
    return *player;
}

// Joins the streak that ends the day before and the one that starts the day after.
void Statistics::add_day(PlayerId player, Day day) {
    const Day first = database_
                          .first<Day>(
                              "DELETE FROM streaks WHERE player = ? AND last = ? "
                              "RETURNING first",
                              player, day - one_day)
                          .value_or(day);
    const Day last = database_
                         .first<Day>(
                             "SELECT last FROM streaks WHERE player = ?1 AND last >= ?2 "
                             "AND first = ?2",
                             player, day + one_day)
                         .value_or(day);
    database_.run("REPLACE INTO streaks VALUES (?, ?, ?)", player, last, first);
}

void Statistics::remove_day(PlayerId player, Day day) {
    Day first;
    Day last;
    database_
        .query("SELECT first, last FROM streaks WHERE player = ? AND last >= ? ORDER BY last",
               player, day)
        .next(first, last);
    database_.run("DELETE FROM streaks WHERE player = ? AND last = ?", player, last);
    for (const auto& [from, to] : {std::pair{first, day - one_day}, {day + one_day, last}}) {
        if (from <= to) {
            database_.run("INSERT INTO streaks VALUES (?, ?, ?)", player, to, from);
        }
    }
}

int Statistics::moves_between(const hive::Player& player, Time start, Time end) {
    return *database_.first<int>(
        "SELECT count(*) FROM players JOIN plies USING (player) "
        "WHERE key = ? AND time >= ? AND time < ?",
        player.key(), start, end);
}

int Statistics::players_in_week(Day today) {
    return *database_.first<int>(
        "SELECT count(DISTINCT player) FROM player_days WHERE day BETWEEN ? AND ?",
        week_start(today), today);
}

// A player is shown as their latest move spelled them.
std::vector<Standing> Statistics::standings(Rows rows) {
    std::vector<Standing> found;
    Standing standing;
    for (PlayerId player = 0; rows.next(player, standing.score);) {
        database_
            .query(
                "SELECT name, address FROM plies WHERE player = ? "
                "ORDER BY time DESC, game DESC, ply DESC LIMIT 1",
                player)
            .next(standing.player.name, standing.player.address);
        found.push_back(standing);
    }
    return found;
}

Leaderboards Statistics::leaderboards(Day today, int places) {
    Leaderboards boards;
    boards.moves = standings(database_.query(
        "SELECT player, moves FROM players WHERE moves > 0 ORDER BY moves DESC, key LIMIT ?",
        places));
    boards.checkmates =
        standings(database_.query("SELECT player, checkmates FROM players WHERE checkmates > 0 "
                                  "ORDER BY checkmates DESC, key LIMIT ?",
                                  places));
    boards.week = standings(database_.query(
        "SELECT player, score FROM (SELECT player, sum(moves) AS score FROM player_days "
        "WHERE day BETWEEN ? AND ? GROUP BY player) JOIN players USING (player) "
        "ORDER BY score DESC, key LIMIT ?",
        week_start(today), today, places));
    boards.streaks = standings(
        database_.query("SELECT player, min(last, ?1) - first + 1 AS score FROM streaks "
                        "INDEXED BY streaks_by_last JOIN players USING (player) "
                        "WHERE last >= ?1 - 1 AND first <= ?1 ORDER BY score DESC, key LIMIT ?2",
                        today, places));
    auto rows = database_.query(
        "SELECT node, moves FROM node_moves WHERE moves > 0 ORDER BY moves DESC, node LIMIT ?",
        places);
    for (NodeStanding node; rows.next(node.node, node.moves);) {
        boards.nodes.push_back(node);
    }
    return boards;
}

}  // namespace chesshive::store
