#include "store/local/holds.hpp"

namespace chesshive::store {

void Holds::forget_lapsed(Time now) {
    database_.run("DELETE FROM holds WHERE expires <= ?", now);
}

void Holds::add(std::string_view msgid, const std::string& person, const Hold& hold, Time now) {
    database_.run("INSERT INTO holds VALUES (NULL, ?, ?, ?, ?, ?)", msgid, person, hold.line,
                  hold.board ? spell({*hold.board}) : "", now + lifetime);
}

std::vector<Hold> Holds::take(std::string_view msgid, const std::string& person, Time now) {
    std::vector<Hold> found;
    auto rows = database_.query(
        "SELECT line, board FROM holds WHERE msgid = ? AND person = ? AND expires > ? ORDER BY seq",
        msgid, person, now);
    for (std::string line, board; rows.next(line, board);) {
        found.push_back(
            {line, board.empty() ? std::nullopt : std::optional{read_boards(board).at(0)}});
    }
    database_.run("DELETE FROM holds WHERE msgid = ? AND person = ?", msgid, person);
    return found;
}

void Holds::hand_over(const std::string& person, const std::string& to) {
    database_.run("UPDATE holds SET person = ? WHERE person = ?", to, person);
}

void Holds::stop_clock(Shown turn, Time now) {
    database_.run(
        "INSERT INTO clock_stops VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT DO UPDATE SET ply = ?2, began = ?3, ends = ?4 WHERE ply != ?2",
        turn.game, turn.ply, now, now + longest_stop);
}

void Holds::restart_clock(Shown turn, Time now) {
    database_.run("UPDATE clock_stops SET ends = min(ends, ?) WHERE game = ? AND ply = ?", now,
                  turn.game, turn.ply);
}

std::optional<ClockStop> Holds::stop_in(GameId game) const {
    return database_.query("SELECT ply, began, ends FROM clock_stops WHERE game = ?", game)
        .first(&ClockStop::ply, &ClockStop::began, &ClockStop::ends);
}

}  // namespace chesshive::store
