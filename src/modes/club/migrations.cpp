// The club's games are in `club_games`, which format 2 of the database made.
#include "modes/club/club.hpp"

namespace chesshive::modes {
namespace {

// Release 0.2.0 showed a game whose time was up as ended, and never wrote that. Those results stay
// as it showed them at its last run.
void write_old_timeouts(Database& database, Time last_run) {
    for (const auto& game :
         stored_bot_games(database.query("SELECT * FROM club_games WHERE status = 'active'"))) {
        const bool is_timed = game.clock.is_timed();
        const Time deadline =
            game.since + (is_timed ? game.time_left(game.side, game.since) : longest_silence);
        const bool counts = is_timed || game.has_moved();
        const Color bot = opposite(game.side);
        if (deadline < last_run) {
            database.run(
                "UPDATE club_games SET since = ?, status = ?, winner = ? WHERE number = ?",
                deadline, counts ? "timeout" : "abandoned",
                counts && game.replay().position().has_mating_material(bot) ? name(bot) : "",
                game.id.number);
        }
    }
}

// `asked_at` is the club's time when the person's turn began. A turn that has begun keeps its wait,
// but has its warning to come.
void time_games_in_play(Database& database) {
    const Time last_run = store::Slots{database}.get(store::slot::last_tick).value_or(Time{});
    write_old_timeouts(database, last_run);
    database.run_script(R"(
ALTER TABLE club_games ADD COLUMN asked_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX club_games_in_play ON club_games (player, status) WHERE status = 'active';
CREATE INDEX club_games_by_wait ON club_games (base, asked_at) WHERE status = 'active';
)");
    database.run(
        "UPDATE club_games SET asked_at = max(min(since - ?, 0), ?) WHERE status = 'active'",
        last_run, notice_of_silence - longest_silence + Duration{1});
}

}  // namespace

std::vector<store::LocalTables> Club::local_tables() const {
    return {{"club", {time_games_in_play}}};
}

}  // namespace chesshive::modes
