#include "modes/live/live.hpp"

namespace chesshive::modes::live {
namespace {

// `since`, `time_left` and `excused_until` are in milliseconds. A side is 0 for White. A game's
// `plies` are words: the move and its Unix time, with a colon between.
void create_live_tables(Database& database) {
    database.run_script(R"(
CREATE TABLE live_games (
    number INTEGER PRIMARY KEY, challenger INTEGER NOT NULL, is_rated INTEGER NOT NULL,
    base INTEGER NOT NULL, increment INTEGER NOT NULL, since INTEGER NOT NULL,
    has_begun INTEGER NOT NULL, plies TEXT NOT NULL, draw_offer INTEGER, status TEXT NOT NULL,
    winner INTEGER, cause TEXT NOT NULL);
CREATE INDEX open_live_games ON live_games (status) WHERE status = 'active';
CREATE TABLE live_seats (
    game INTEGER, side INTEGER, player TEXT NOT NULL, name TEXT NOT NULL, address INTEGER NOT NULL,
    rating INTEGER NOT NULL, time_left INTEGER NOT NULL, way INTEGER NOT NULL,
    excused_until INTEGER NOT NULL, PRIMARY KEY (game, side)) WITHOUT ROWID;
CREATE INDEX live_seats_by_player ON live_seats (player);
CREATE TABLE live_talk (
    seq INTEGER PRIMARY KEY, game INTEGER NOT NULL, side INTEGER NOT NULL, time INTEGER NOT NULL,
    text TEXT NOT NULL);
CREATE INDEX live_talk_by_game ON live_talk (game);
CREATE TABLE live_callers (
    player TEXT, way INTEGER, name TEXT NOT NULL, address INTEGER NOT NULL, rating INTEGER NOT NULL,
    seen_at INTEGER NOT NULL, PRIMARY KEY (player, way)) WITHOUT ROWID;
)");
}

}  // namespace

std::vector<store::LocalTables> Live::local_tables() const {
    return {{"live", {create_live_tables}}};
}

}  // namespace chesshive::modes::live
