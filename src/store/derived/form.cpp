#include "store/derived/form.hpp"

#include <fmt/core.h>

namespace chesshive::store {
namespace {

// The rows of the table `form` for the days from ?1 to ?2.
std::string reckoning(std::string_view whose) {
    return fmt::format(
        "SELECT player, shown, key, sum(days.moves) AS week, "
        "(SELECT min(last, ?2) - first + 1 FROM streaks "
        "WHERE streaks.player = days.player AND last >= ?2 - 1 AND first <= ?2) AS streak "
        "FROM player_days AS days JOIN players USING (player) "
        "WHERE day BETWEEN ?1 AND ?2 AND {} GROUP BY player",
        whose);
}

std::optional<Day> day_kept(const Database& database) {
    return database.first<Day>("SELECT day FROM form_day");
}

// Reads the table on the day that it is kept for, and on any other reckons it afresh.
class FormQuery {
public:
    explicit FormQuery(const std::string& sql)
        : kept_(sql), reckoned_("WITH form AS (" + reckoning("true") + ") " + sql) {}

    template <class... Values>
    Rows on(const Database& database, Day today, const Values&... values) const {
        const std::string& sql = day_kept(database) == today ? kept_ : reckoned_;
        return database.query(sql.c_str(), week_start(today), today, values...);
    }

private:
    std::string kept_;
    std::string reckoned_;
};

}  // namespace

void keep_form_for(Database& database, Day today) {
    static const std::string fill = "INSERT INTO form " + reckoning("true");
    if (day_kept(database) != today) {
        database.run("UPDATE form_day SET day = ?", today);
        database.run("DELETE FROM form");
        database.run(fill.c_str(), week_start(today), today);
    }
}

void renew_form(Database& database, PlayerId player) {
    static const std::string fill = "INSERT INTO form " + reckoning("player = ?3");
    if (const auto today = day_kept(database)) {
        database.run("DELETE FROM form WHERE player = ?", player);
        database.run(fill.c_str(), week_start(*today), *today, player);
    }
}

Rows best_of_week(const Database& database, Day today, int places) {
    static const FormQuery query{
        "SELECT player, week FROM form ORDER BY week DESC, shown, key LIMIT ?3"};
    return query.on(database, today, places);
}

Rows best_streaks(const Database& database, Day today, int places) {
    static const FormQuery query{
        "SELECT player, streak FROM form WHERE streak > 0 "
        "ORDER BY streak DESC, shown, key LIMIT ?3"};
    return query.on(database, today, places);
}

int all_players_of_week(const Database& database, Day today) {
    static const FormQuery query{
        "SELECT (SELECT count(*) FROM form) + count(DISTINCT player) FROM unranked_days "
        "WHERE day BETWEEN ?1 AND ?2 AND moves > 0 AND player NOT IN (SELECT player FROM form)"};
    int players = 0;
    query.on(database, today).next(players);
    return players;
}

}  // namespace chesshive::store
