#include "store/tallies.hpp"

#include <numeric>

namespace chesshive::store {
namespace {

// Bounds the memory that a rebuild takes.
constexpr std::size_t most_plies_held = 20'000;

}  // namespace

std::vector<PlayerId> Tallies::count(hive::GameId game, std::span<const hive::ScoredPly> plies,
                                     int change, bool is_ranked) {
    if (plies_ > most_plies_held) {
        write();
    }
    plies_ += plies.size();
    std::vector<PlayerId> players;
    std::map<PlayerId, std::pair<Tally*, std::array<int, 2>>> shares;
    for (const auto& ply : plies) {
        Tally& tally = tally_of(ply.byline);
        auto& [owner, by_color] = shares[tally.player];
        owner = &tally;
        by_color.at(static_cast<int>(ply.color())) += change;
        players.push_back(tally.player);
        if (is_ranked) {
            tally.by_piece.at(static_cast<int>(ply.piece())) += change;
            tally.checkmates += ply.earns_checkmate ? change : 0;
            tally.by_day[ply.day] += change;
            by_node_[{ply.day, ply.byline.node}] += change;
        } else {
            database_.run(
                "INSERT INTO unranked_days VALUES (?1, ?2, ?3, ?4) "
                "ON CONFLICT DO UPDATE SET moves = moves + ?4",
                ply.day, tally.player, ply.byline.node, change);
        }
    }
    for (const auto& [player, share] : shares) {
        const int games = count_share(player, game, share.second);
        share.first->games += is_ranked ? games : 0;
    }
    return players;
}

Tallies::Tally& Tallies::tally_of(const hive::Byline& byline) {
    const auto& [name, address] = byline.player;
    Tally*& tally = by_spelling_[{address, address == byline.node, name}];
    if (tally == nullptr) {
        const std::string key = byline.player.key();
        const std::string person = People{database_}.person_of(byline);
        if (person != key) {
            database_.run("INSERT OR IGNORE INTO spellings VALUES (?, ?)", person, key);
        }
        database_.run("INSERT OR IGNORE INTO players (key, shown) VALUES (?1, ?1)", person);
        tally = &by_player_[person];
        tally->player =
            *database_.first<PlayerId>("SELECT player FROM players WHERE key = ?", person);
    }
    return *tally;
}

// Returns the change in the number of the player's games.
int Tallies::count_share(PlayerId player, hive::GameId game, std::array<int, 2> by_color) {
    const auto [white, black] = by_color;
    if (database_.run("INSERT OR IGNORE INTO player_games VALUES (?, ?, ?, ?)", player, game, white,
                      black) > 0) {
        return 1;
    }
    database_.run(
        "UPDATE player_games SET white = white + ?, black = black + ? WHERE player = ? AND game = "
        "?",
        white, black, player, game);
    return -database_.run(
        "DELETE FROM player_games WHERE player = ? AND game = ? AND white + black = 0", player,
        game);
}

void Tallies::write() {
    by_spelling_.clear();
    for (const auto& [key, tally] : std::exchange(by_player_, {})) {
        write_totals(tally);
        write_days(tally);
        write_shown(key, tally.player);
        database_.run("INSERT OR IGNORE INTO stale_players VALUES (?)", key);
    }
    for (const auto& [where, moves] : std::exchange(by_node_, {})) {
        database_.run(
            "INSERT INTO node_days VALUES (?1, ?2, ?3) "
            "ON CONFLICT DO UPDATE SET moves = moves + ?3",
            where.first, where.second, moves);
        database_.run(
            "INSERT INTO node_moves VALUES (?1, ?2) ON CONFLICT DO UPDATE SET moves = moves + ?2",
            where.second, moves);
    }
    plies_ = 0;
}

void Tallies::write_totals(const Tally& tally) {
    const auto [pawn, knight, bishop, rook, queen, king] = tally.by_piece;
    database_.run(
        "UPDATE players SET moves = moves + ?, games = games + ?, checkmates = checkmates + ?, "
        "pawn = pawn + ?, knight = knight + ?, bishop = bishop + ?, rook = rook + ?, "
        "queen = queen + ?, king = king + ? WHERE player = ?",
        std::reduce(tally.by_piece.begin(), tally.by_piece.end()), tally.games, tally.checkmates,
        pawn, knight, bishop, rook, queen, king, tally.player);
}

// A player is shown as their latest move spelled them, which for most has the key that they have.
void Tallies::write_shown(const std::string& person, PlayerId player) {
    if (!database_.query("SELECT 1 FROM spellings WHERE person = ?", person).next()) {
        return;
    }
    hive::Player latest;
    database_
        .query(
            "SELECT name, address FROM plies WHERE player = ? AND ranked "
            "ORDER BY time DESC, game DESC, ply DESC LIMIT 1",
            player)
        .next(latest.name, latest.address);
    database_.run("UPDATE players SET shown = ? WHERE player = ?", latest.key(), player);
}

// New days in a row join the streaks as one.
void Tallies::write_days(const Tally& tally) {
    std::vector<std::pair<Day, Day>> runs;
    for (const auto& [day, moves] : tally.by_day) {
        if (moves > 0 && database_.run("INSERT OR IGNORE INTO player_days VALUES (?, ?, ?)", day,
                                       tally.player, moves) > 0) {
            const bool goes_on = !runs.empty() && runs.back().second + std::chrono::days{1} == day;
            (goes_on ? runs.back() : runs.emplace_back(day, day)).second = day;
            continue;
        }
        database_.run("UPDATE player_days SET moves = moves + ? WHERE day = ? AND player = ?",
                      moves, day, tally.player);
        if (moves < 0 &&
            database_.run("DELETE FROM player_days WHERE day = ? AND player = ? AND moves = 0", day,
                          tally.player) > 0) {
            remove_day(tally.player, day);
        }
    }
    for (const auto& [first, last] : runs) {
        add_days(tally.player, first, last);
    }
}

// Joins the streak that ends the day before and the one that starts the day after.
void Tallies::add_days(PlayerId player, Day first, Day last) {
    const Day eve = first - std::chrono::days{1};
    const Day morrow = last + std::chrono::days{1};
    {
        auto near = database_.query(
            "SELECT first, last FROM streaks WHERE player = ? AND last >= ? ORDER BY last LIMIT 2",
            player, eve);
        for (Day from, to; near.next(from, to);) {
            first = to == eve ? from : first;
            last = from == morrow ? to : last;
        }
    }
    if (first <= eve) {
        database_.run("DELETE FROM streaks WHERE player = ? AND last = ?", player, eve);
    }
    database_.run("REPLACE INTO streaks VALUES (?, ?, ?)", player, last, first);
}

void Tallies::remove_day(PlayerId player, Day day) {
    constexpr std::chrono::days one_day{1};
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

}  // namespace chesshive::store
