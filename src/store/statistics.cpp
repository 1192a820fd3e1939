#include "store/statistics.hpp"
#include <map>

namespace chesshive::store {
namespace {

constexpr std::chrono::days one_day{1};

Day week_start(Day today) {
    return today - 6 * one_day;
}

}  // namespace

// One player's share of the plies that are being counted.
struct Statistics::Tally {
    PlayerId player = 0;
    std::array<int, 2> by_color{};
    std::array<int, chess::piece_types.size()> by_piece{};
    int checkmates = 0;
    std::map<Day, int> by_day;
};

std::vector<Statistics::PlayerId> Statistics::count(hive::GameId game,
                                                    std::span<const hive::ScoredPly> plies,
                                                    int change) {
    std::vector<PlayerId> players;
    std::map<std::string, Tally> tallies;
    std::map<std::pair<Day, Address>, int> by_node;
    for (const auto& ply : plies) {
        const auto [place, is_new] = tallies.try_emplace(ply.credit.player.key());
        Tally& tally = place->second;
        tally.player = is_new ? id_of(place->first) : tally.player;
        tally.by_color.at(static_cast<int>(hive::mover(ply.ply))) += change;
        tally.by_piece.at(static_cast<int>(ply.piece())) += change;
        tally.checkmates += ply.earns_checkmate ? change : 0;
        tally.by_day[ply.day] += change;
        by_node[{ply.day, ply.credit.node}] += change;
        players.push_back(tally.player);
    }
    for (const auto& [key, tally] : tallies) {
        count_totals(game, tally);
        for (const auto& [day, moves] : tally.by_day) {
            count_day(tally.player, day, moves);
        }
        database_.run("INSERT OR IGNORE INTO stale_players VALUES (?)", key);
    }
    for (const auto& [where, moves] : by_node) {
        database_.run(
            "INSERT INTO node_days VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET moves = moves + "
            "?3",
            where.first, where.second, moves);
        database_.run(
            "INSERT INTO node_moves VALUES (?1, ?2) ON CONFLICT DO UPDATE SET moves = moves + ?2",
            where.second, moves);
    }
    return players;
}

Statistics::PlayerId Statistics::id_of(const std::string& key) {
    if (const auto id =
            database_.first<PlayerId>("SELECT player FROM players WHERE key = ?", key)) {
        return *id;
    }
    database_.run("INSERT INTO players (key) VALUES (?)", key);
    return database_.last_row();
}

void Statistics::count_totals(hive::GameId game, const Tally& tally) {
    const auto [white, black] = tally.by_color;
    int games = database_.run("INSERT OR IGNORE INTO player_games VALUES (?, ?, ?, ?)",
                              tally.player, game, white, black);
    if (games == 0) {
        database_.run(
            "UPDATE player_games SET white = white + ?, black = black + ? "
            "WHERE player = ? AND game = ?",
            white, black, tally.player, game);
        games -= database_.run(
            "DELETE FROM player_games WHERE player = ? AND game = ? AND white + black = 0",
            tally.player, game);
    }
    const auto [pawn, knight, bishop, rook, queen, king] = tally.by_piece;
    database_.run(
        "UPDATE players SET moves = moves + ?, games = games + ?, pawn = pawn + ?, "
        "knight = knight + ?, bishop = bishop + ?, rook = rook + ?, queen = queen + ?, "
        "king = king + ? WHERE player = ?",
        white + black, games, pawn, knight, bishop, rook, queen, king, tally.player);
    if (tally.checkmates != 0) {
        database_.run("UPDATE players SET checkmates = checkmates + ? WHERE player = ?",
                      tally.checkmates, tally.player);
    }
}

void Statistics::count_day(PlayerId player, Day day, int moves) {
    if (database_.run("UPDATE player_days SET moves = moves + ? WHERE day = ? AND player = ?",
                      moves, day, player) == 0) {
        database_.run("INSERT INTO player_days VALUES (?, ?, ?)", day, player, moves);
        add_day(player, day);
    } else if (moves < 0 &&
               database_.run("DELETE FROM player_days WHERE day = ? AND player = ? AND moves = 0",
                             day, player) > 0) {
        remove_day(player, day);
    }
}

void Statistics::mark_all_stale() {
    database_.run("INSERT OR IGNORE INTO stale_players SELECT key FROM players");
}

void Statistics::mark_stale_in(hive::GameId game) {
    database_.run(
        "INSERT OR IGNORE INTO stale_players SELECT key FROM players "
        "WHERE player IN (SELECT player FROM plies WHERE game = ?)",
        game);
}

std::vector<std::string> Statistics::take_stale(int most) {
    return database_.column<std::string>(
        "DELETE FROM stale_players WHERE player IN (SELECT player FROM stale_players LIMIT ?) "
        "RETURNING player",
        most);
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

int Statistics::moves_of(Address node) {
    return database_.first<int>("SELECT moves FROM node_moves WHERE node = ?", node).value_or(0);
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
