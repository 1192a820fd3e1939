#include "store/schema.hpp"

#include <array>

#include <fmt/core.h>

#include "base/failure.hpp"

namespace chesshive::store {
namespace {

constexpr int application_id = 0x43486976;  // "CHiv"

// A few milliseconds of work. In a larger database, damage is found when it is read.
constexpr int pages_always_checked = 500;

// The truth. Rows are only ever added.
constexpr const char* permanent_tables = R"(
CREATE TABLE events (
    seq INTEGER PRIMARY KEY, tag INTEGER NOT NULL, id BLOB NOT NULL, node INTEGER NOT NULL,
    text TEXT NOT NULL, signature BLOB);
CREATE INDEX events_by_tag ON events (tag);
)";

// This node's own business, which no other node could send again.
constexpr const char* local_tables = R"(
CREATE TABLE notes (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE seen (seq INTEGER PRIMARY KEY, mark BLOB NOT NULL UNIQUE);
CREATE TABLE requests (seq INTEGER PRIMARY KEY, packet BLOB NOT NULL);
CREATE TABLE outgoing (
    seq INTEGER PRIMARY KEY, link INTEGER NOT NULL, purpose INTEGER NOT NULL,
    message BLOB NOT NULL, packet INTEGER, packed_at INTEGER);
CREATE INDEX outgoing_by_packet ON outgoing (packet);
CREATE TABLE links (address INTEGER PRIMARY KEY, heard_at INTEGER, sync_packet INTEGER);
CREATE TABLE rejected (file TEXT PRIMARY KEY, cause TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE peers (
    node INTEGER PRIMARY KEY, heard_at INTEGER NOT NULL, reported_at INTEGER,
    answered INTEGER NOT NULL DEFAULT 1, weighed INTEGER NOT NULL DEFAULT 1,
    clock_lead INTEGER NOT NULL DEFAULT 0);
CREATE TABLE reports (node INTEGER PRIMARY KEY, horizon INTEGER NOT NULL, report TEXT NOT NULL);
CREATE TABLE applicants (
    seq INTEGER PRIMARY KEY, node INTEGER NOT NULL, key BLOB NOT NULL, heard_at INTEGER NOT NULL,
    UNIQUE (node, key));
CREATE TABLE parts (
    seq INTEGER PRIMARY KEY, node INTEGER NOT NULL, whole BLOB NOT NULL, count INTEGER NOT NULL,
    number INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (node, whole, count, number));
CREATE TABLE watches (
    game INTEGER PRIMARY KEY, moves TEXT NOT NULL, idle INTEGER NOT NULL,
    patience INTEGER NOT NULL);
CREATE TABLE own_moves (
    seq INTEGER PRIMARY KEY, game INTEGER NOT NULL, ply INTEGER NOT NULL, san TEXT NOT NULL,
    name TEXT NOT NULL, address INTEGER NOT NULL, time INTEGER NOT NULL,
    charset TEXT, gateway TEXT, gated_address TEXT,
    standing INTEGER NOT NULL DEFAULT 1, fork INTEGER, to_review INTEGER NOT NULL DEFAULT 1);
CREATE INDEX own_moves_by_game ON own_moves (game);
CREATE INDEX own_moves_to_review ON own_moves (seq) WHERE to_review;
CREATE TABLE notices (
    seq INTEGER PRIMARY KEY, player TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE readers (
    player TEXT PRIMARY KEY, name TEXT NOT NULL, address INTEGER NOT NULL, charset TEXT,
    gateway TEXT, gated_address TEXT, heard_at INTEGER NOT NULL, key TEXT,
    key_in_use INTEGER NOT NULL, digest_due INTEGER, digest_mark INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX readers_by_digest ON readers (digest_due) WHERE digest_due IS NOT NULL;
CREATE TABLE replies (
    day INTEGER, reader TEXT, count INTEGER NOT NULL, PRIMARY KEY (day, reader)) WITHOUT ROWID;
CREATE TABLE watching (player TEXT, game INTEGER, PRIMARY KEY (player, game)) WITHOUT ROWID;
CREATE TABLE shown (
    seq INTEGER PRIMARY KEY, msgid TEXT NOT NULL UNIQUE, game INTEGER NOT NULL,
    ply INTEGER NOT NULL);
CREATE TABLE bans (
    address INTEGER, folded TEXT, name TEXT NOT NULL, PRIMARY KEY (address, folded)) WITHOUT ROWID;
CREATE TABLE tokens (
    seq INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, kind INTEGER NOT NULL, player TEXT NOT NULL,
    name TEXT NOT NULL, address INTEGER NOT NULL, expires INTEGER NOT NULL);
CREATE TABLE endings (seq INTEGER PRIMARY KEY, game INTEGER NOT NULL UNIQUE);
CREATE TABLE memos (kind TEXT, key TEXT, text TEXT NOT NULL, PRIMARY KEY (kind, key)) WITHOUT ROWID;

CREATE TABLE game_pages (
    game INTEGER PRIMARY KEY, opening TEXT NOT NULL, has_ended INTEGER NOT NULL);
CREATE TABLE stale_archive (page INTEGER PRIMARY KEY);
CREATE TABLE stale_games (game INTEGER PRIMARY KEY);
CREATE TABLE stale_topics (mode TEXT, topic TEXT, PRIMARY KEY (mode, topic)) WITHOUT ROWID;
CREATE TABLE stale_players (player TEXT PRIMARY KEY) WITHOUT ROWID;
)";

// A function of the log and the pinned arbiter key; `rebuild` makes these again.
constexpr const char* derived_tables = R"(
DROP TABLE IF EXISTS walk;
CREATE TABLE walk (charter INTEGER, low INTEGER NOT NULL, top INTEGER NOT NULL);
INSERT INTO walk VALUES (NULL, 1, 0);
DROP TABLE IF EXISTS chartered;
CREATE TABLE chartered (node INTEGER PRIMARY KEY);
DROP TABLE IF EXISTS waiting;
CREATE TABLE waiting (seq INTEGER PRIMARY KEY, node INTEGER NOT NULL, key BLOB);
DROP TABLE IF EXISTS candidates;
CREATE TABLE candidates (
    game INTEGER, ply INTEGER, seq INTEGER, id BLOB NOT NULL, node INTEGER NOT NULL, key BLOB,
    time INTEGER NOT NULL, name TEXT NOT NULL, address INTEGER NOT NULL, notation TEXT NOT NULL,
    fen TEXT NOT NULL, PRIMARY KEY (game, ply, seq)) WITHOUT ROWID;
DROP TABLE IF EXISTS seals;
CREATE TABLE seals (
    game INTEGER PRIMARY KEY, seq INTEGER NOT NULL, plies INTEGER NOT NULL,
    has_end INTEGER NOT NULL, low INTEGER NOT NULL, id BLOB NOT NULL);
DROP TABLE IF EXISTS entries;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, id BLOB NOT NULL, node INTEGER NOT NULL, key BLOB NOT NULL,
    time INTEGER NOT NULL, sequence INTEGER NOT NULL, mode TEXT NOT NULL, type TEXT NOT NULL,
    topic TEXT NOT NULL, player TEXT, name TEXT NOT NULL, address INTEGER NOT NULL,
    ply INTEGER NOT NULL, value TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX entries_by_topic ON entries (mode, topic);
CREATE INDEX entries_by_player ON entries (player, mode, time);
DROP TABLE IF EXISTS mode_seals;
CREATE TABLE mode_seals (
    game INTEGER PRIMARY KEY, seq INTEGER NOT NULL, plies INTEGER NOT NULL,
    has_end INTEGER NOT NULL, low INTEGER NOT NULL, id BLOB NOT NULL);
DROP TABLE IF EXISTS games;
CREATE TABLE games (
    game INTEGER PRIMARY KEY, status TEXT, winner TEXT, fen TEXT NOT NULL, plies INTEGER NOT NULL,
    sealed_plies INTEGER NOT NULL, final INTEGER NOT NULL, ended_on INTEGER);
CREATE INDEX games_by_ending ON games (ended_on) WHERE ended_on IS NOT NULL;
CREATE INDEX unended_games ON games (game) WHERE status IS NULL;
DROP TABLE IF EXISTS plies;
CREATE TABLE plies (
    game INTEGER, ply INTEGER, uci TEXT NOT NULL, san TEXT NOT NULL, player INTEGER NOT NULL,
    name TEXT NOT NULL, address INTEGER NOT NULL, node INTEGER NOT NULL, time INTEGER NOT NULL,
    day INTEGER NOT NULL, checkmate INTEGER NOT NULL, PRIMARY KEY (game, ply)) WITHOUT ROWID;
CREATE INDEX plies_by_player ON plies (player, time);
DROP TABLE IF EXISTS players;
CREATE TABLE players (
    player INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, moves INTEGER NOT NULL DEFAULT 0,
    checkmates INTEGER NOT NULL DEFAULT 0, games INTEGER NOT NULL DEFAULT 0,
    pawn INTEGER NOT NULL DEFAULT 0, knight INTEGER NOT NULL DEFAULT 0,
    bishop INTEGER NOT NULL DEFAULT 0, rook INTEGER NOT NULL DEFAULT 0,
    queen INTEGER NOT NULL DEFAULT 0, king INTEGER NOT NULL DEFAULT 0);
CREATE INDEX players_by_moves ON players (moves DESC, key);
CREATE INDEX players_by_checkmates ON players (checkmates DESC, key);
DROP TABLE IF EXISTS player_days;
CREATE TABLE player_days (
    day INTEGER, player INTEGER, moves INTEGER NOT NULL, PRIMARY KEY (day, player)) WITHOUT ROWID;
CREATE INDEX days_by_player ON player_days (player, day);

DROP TABLE IF EXISTS player_games;
CREATE TABLE player_games (
    player INTEGER, game INTEGER, white INTEGER NOT NULL, black INTEGER NOT NULL,
    PRIMARY KEY (player, game)) WITHOUT ROWID;

DROP TABLE IF EXISTS node_days;
CREATE TABLE node_days (
    day INTEGER, node INTEGER, moves INTEGER NOT NULL, PRIMARY KEY (day, node)) WITHOUT ROWID;

DROP TABLE IF EXISTS streaks;
CREATE TABLE streaks (
    player INTEGER, last INTEGER, first INTEGER NOT NULL, PRIMARY KEY (player, last)) WITHOUT ROWID;
CREATE INDEX streaks_by_last ON streaks (last);
DROP TABLE IF EXISTS node_moves;
CREATE TABLE node_moves (node INTEGER PRIMARY KEY, moves INTEGER NOT NULL);
)";

void create_first_version(Database& database) {
    database.run_script(permanent_tables);
    database.run_script(local_tables);
    reset_derived_tables(database);
}

// Step n takes version n to n + 1. A released step is never edited.
constexpr std::array migrations{create_first_version};
constexpr int current_version = migrations.size();

int version_of(Database& database) {
    return database.first<int>("PRAGMA user_version").value_or(0);
}

}  // namespace

void reset_derived_tables(Database& database) {
    database.run_script(derived_tables);
}

void bring_up_to_date(Database& database, Database::Open open) {
    if (open == Database::Open::Existing &&
        database.first<int>("PRAGMA application_id") != application_id) {
        database.fail_as_damaged("it is not a ChessHive database");
    }
    const int version = version_of(database);
    if (version > current_version) {
        throw Failure{ExitCode::BadData,
                      fmt::format("{} was written by a newer ChessHive (format {}; this one reads "
                                  "up to {}). Upgrade ChessHive",
                                  database.path().string(), version, current_version)};
    }
    if (open == Database::Open::Existing &&
        database.first<int>("PRAGMA page_count") <= pages_always_checked) {
        database.check_pages();
    }
    database.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
        "PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 8000; PRAGMA journal_size_limit = "
        "0");
    if (version < current_version) {
        Transaction transaction{database, Transaction::Kind::Write};
        for (int step = version_of(database); step < current_version; ++step) {
            migrations.at(step)(database);
        }
        database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                        application_id, current_version));
        transaction.commit();
    }
}

}  // namespace chesshive::store
