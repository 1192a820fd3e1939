#include "store/derived/streaks.hpp"

namespace chesshive::store {
namespace {

// Joins the streak that ends the day before and the one that starts the day after.
void add_days(Database& database, PlayerId player, Day first, Day last) {
    const Day eve = first - std::chrono::days{1};
    const Day morrow = last + std::chrono::days{1};
    {
        auto near = database.query(
            "SELECT first, last FROM streaks WHERE player = ? AND last >= ? ORDER BY last LIMIT 2",
            player, eve);
        for (Day from, to; near.next(from, to);) {
            first = to == eve ? from : first;
            last = from == morrow ? to : last;
        }
    }
    if (first <= eve) {
        database.run("DELETE FROM streaks WHERE player = ? AND last = ?", player, eve);
    }
    database.run("REPLACE INTO streaks VALUES (?, ?, ?)", player, last, first);
}

void remove_day(Database& database, PlayerId player, Day day) {
    constexpr std::chrono::days one_day{1};
    Day first;
    Day last;
    database
        .query("SELECT first, last FROM streaks WHERE player = ? AND last >= ? ORDER BY last",
               player, day)
        .next(first, last);
    database.run("DELETE FROM streaks WHERE player = ? AND last = ?", player, last);
    for (const auto& [from, to] : {std::pair{first, day - one_day}, {day + one_day, last}}) {
        if (from <= to) {
            database.run("INSERT INTO streaks VALUES (?, ?, ?)", player, to, from);
        }
    }
}

}  // namespace

// New days in a row join the streaks as one.
void count_days(Database& database, PlayerId player, const std::map<Day, int>& moves_by_day,
                std::map<Day, int>& players_by_day) {
    std::vector<std::pair<Day, Day>> runs;
    for (const auto& [day, moves] : moves_by_day) {
        if (moves > 0 && database.run("INSERT OR IGNORE INTO player_days VALUES (?, ?, ?)", day,
                                      player, moves) > 0) {
            ++players_by_day[day];
            const bool goes_on = !runs.empty() && runs.back().second + std::chrono::days{1} == day;
            (goes_on ? runs.back() : runs.emplace_back(day, day)).second = day;
            continue;
        }
        database.run("UPDATE player_days SET moves = moves + ? WHERE day = ? AND player = ?", moves,
                     day, player);
        if (moves < 0 &&
            database.run("DELETE FROM player_days WHERE day = ? AND player = ? AND moves = 0", day,
                         player) > 0) {
            --players_by_day[day];
            remove_day(database, player, day);
        }
    }
    for (const auto& [first, last] : runs) {
        add_days(database, player, first, last);
    }
}

}  // namespace chesshive::store
