#include "store/db/schema.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/failure.hpp"
#include "base/text.hpp"

namespace chesshive::store {
namespace {

constexpr int application_id = 0x43486976;  // "CHiv"

// A few milliseconds of work. In a larger database, damage is found when it is read.
constexpr int pages_always_checked = 500;

// A function of the log, the pinned arbiter key and the joined names. They need no migration: a
// node makes them again when this text or `derived_version` changes.
constexpr const char* derived_tables = R"(
CREATE TABLE active_range (charter INTEGER, low INTEGER NOT NULL, top INTEGER NOT NULL);
INSERT INTO active_range VALUES (NULL, 1, 0);
CREATE TABLE chartered (node INTEGER PRIMARY KEY);
CREATE TABLE waiting (seq INTEGER PRIMARY KEY, node INTEGER NOT NULL, key BLOB);
CREATE TABLE moves (game INTEGER PRIMARY KEY, list BLOB NOT NULL);
CREATE TABLE holdings (
    node INTEGER, kind TEXT, amount INTEGER NOT NULL, PRIMARY KEY (node, kind)) WITHOUT ROWID;
CREATE TABLE seals (
    game INTEGER PRIMARY KEY, seq INTEGER NOT NULL, plies INTEGER NOT NULL,
    has_end INTEGER NOT NULL, low INTEGER NOT NULL, id BLOB NOT NULL);
CREATE INDEX seals_by_arrival ON seals (seq);

CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, id BLOB NOT NULL, node INTEGER NOT NULL, key BLOB NOT NULL,
    time INTEGER NOT NULL, sequence INTEGER NOT NULL, mode TEXT NOT NULL, type TEXT NOT NULL,
    topic TEXT NOT NULL, player TEXT, name TEXT NOT NULL, address INTEGER NOT NULL,
    ply INTEGER NOT NULL, value TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX entries_by_topic ON entries (mode, topic, type, time, node, sequence);
CREATE INDEX entries_by_arrival ON entries (mode, topic);
CREATE INDEX entries_by_time ON entries (mode, time DESC, id);
CREATE INDEX entries_by_node ON entries (mode, node, time);
CREATE INDEX arbiters_topics ON entries (mode, topic) WHERE player ISNULL;
CREATE INDEX arbiters_values ON entries (mode, value) WHERE player ISNULL;
CREATE TABLE timeline (
    mode TEXT, shift INTEGER, bucket INTEGER, count INTEGER NOT NULL, sum INTEGER NOT NULL,
    PRIMARY KEY (mode, shift, bucket)) WITHOUT ROWID;
CREATE INDEX entries_by_player ON entries (player, mode, time);
CREATE VIEW stored_entries AS SELECT
    id, node, time, sequence, mode, type, topic, player, name, address, ply, value, text
    FROM entries;
CREATE TABLE mode_seals (
    game INTEGER PRIMARY KEY, seq INTEGER NOT NULL, plies INTEGER NOT NULL,
    has_end INTEGER NOT NULL, low INTEGER NOT NULL, id BLOB NOT NULL);
CREATE TABLE games (
    game INTEGER PRIMARY KEY, status TEXT, winner TEXT, fen TEXT NOT NULL, plies INTEGER NOT NULL,
    sealed_plies INTEGER NOT NULL, final INTEGER NOT NULL, ended_on INTEGER, ended_at INTEGER,
    kind TEXT NOT NULL, start TEXT, waiting INTEGER NOT NULL);
CREATE INDEX latest_games ON games (ended_at) WHERE ended_on IS NOT NULL;
CREATE INDEX games_by_ending ON games (ended_on) WHERE ended_on IS NOT NULL;
CREATE INDEX unended_games ON games (game) WHERE status IS NULL;
CREATE INDEX begun_games ON games (game) WHERE status IS NULL AND NOT waiting;
CREATE INDEX unsealed_games ON games (game) WHERE NOT final;
CREATE INDEX unsealed_endings ON games (ended_at) WHERE status != 'abandoned' AND NOT final;

CREATE TABLE seats (
    game INTEGER, side INTEGER, person TEXT NOT NULL, name TEXT NOT NULL, address INTEGER NOT NULL,
    node INTEGER NOT NULL, time INTEGER NOT NULL, is_unended INTEGER NOT NULL,
    awaits_seal INTEGER NOT NULL, PRIMARY KEY (game, side)) WITHOUT ROWID;
CREATE INDEX unsealed_seats ON seats (person) WHERE awaits_seal;
CREATE INDEX unended_seats ON seats (person, time) WHERE is_unended;
CREATE TABLE lines (
    game INTEGER PRIMARY KEY, ranked INTEGER NOT NULL, latest INTEGER NOT NULL,
    plies BLOB NOT NULL);
CREATE INDEX ranked_lines ON lines (latest) WHERE ranked;
CREATE TABLE players (
    player INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, shown TEXT NOT NULL,
    moves INTEGER NOT NULL DEFAULT 0,
    checkmates INTEGER NOT NULL DEFAULT 0, games INTEGER NOT NULL DEFAULT 0,
    pawn INTEGER NOT NULL DEFAULT 0, knight INTEGER NOT NULL DEFAULT 0,
    bishop INTEGER NOT NULL DEFAULT 0, rook INTEGER NOT NULL DEFAULT 0,
    queen INTEGER NOT NULL DEFAULT 0, king INTEGER NOT NULL DEFAULT 0,
    last_name TEXT, last_address INTEGER, last_time INTEGER, last_game INTEGER, last_ply INTEGER);
CREATE INDEX players_by_moves ON players (moves DESC, shown, key);
CREATE INDEX players_by_checkmates ON players (checkmates DESC, shown, key);
CREATE TABLE spellings (person TEXT, key TEXT, PRIMARY KEY (person, key)) WITHOUT ROWID;
CREATE INDEX spellings_by_key ON spellings (key);
CREATE TABLE player_days (
    day INTEGER, player INTEGER, moves INTEGER NOT NULL, PRIMARY KEY (day, player)) WITHOUT ROWID;
CREATE INDEX days_by_player ON player_days (player, day, moves);
CREATE TABLE day_players (day INTEGER PRIMARY KEY, players INTEGER NOT NULL);

CREATE TABLE player_games (
    player INTEGER, game INTEGER, white INTEGER NOT NULL, black INTEGER NOT NULL,
    PRIMARY KEY (player, game)) WITHOUT ROWID;

CREATE TABLE node_days (
    day INTEGER, node INTEGER, moves INTEGER NOT NULL, PRIMARY KEY (day, node)) WITHOUT ROWID;

CREATE TABLE unranked_days (
    day INTEGER, player INTEGER, node INTEGER, moves INTEGER NOT NULL,
    PRIMARY KEY (day, player, node)) WITHOUT ROWID;

CREATE TABLE streaks (
    player INTEGER, last INTEGER, first INTEGER NOT NULL, PRIMARY KEY (player, last)) WITHOUT ROWID;
CREATE INDEX streaks_by_last ON streaks (last, first);
CREATE TABLE node_moves (
    node INTEGER PRIMARY KEY, moves INTEGER NOT NULL, unranked INTEGER NOT NULL);
)";

int version_of(Database& database) {
    return database.first<int>("PRAGMA user_version").value_or(0);
}

void refuse_if_newer(const Database& database, std::string_view part, int version, int known) {
    if (version > known) {
        throw Failure{ExitCode::BadData,
                      fmt::format("{} was written by a newer ChessHive ({} {}; this one reads "
                                  "up to {}). Upgrade ChessHive",
                                  database.path().string(), part, version, known)};
    }
}

std::span<const Migration> steps_to_take(const Database& database, const LocalTables& tables) {
    const int version =
        database.first<int>("SELECT version FROM table_versions WHERE name = ?", tables.name)
            .value_or(0);
    refuse_if_newer(database, fmt::format("{} format", tables.name), version,
                    static_cast<int>(tables.steps.size()));
    return std::span{tables.steps}.subspan(version);
}

}  // namespace

std::string_view derived_schema() {
    return derived_tables;
}

void create_anew(Database& database, std::string_view script) {
    for (const auto line : split(script, '\n')) {
        if (const auto said = words(line);
            line.starts_with("CREATE TABLE ") || line.starts_with("CREATE VIEW ")) {
            database.run_script(fmt::format("DROP {} IF EXISTS {}", said[1], said[2]));
        }
    }
    database.run_script(std::string{script});
}

void reset_derived_tables(Database& database) {
    create_anew(database, derived_tables);
}

void bring_up_to_date(Database& database, Database::Open open) {
    if (open == Database::Open::Existing &&
        database.first<int>("PRAGMA application_id") != application_id) {
        database.fail_as_damaged("it is not a ChessHive database");
    }
    const int current_version = static_cast<int>(migrations().size());
    const int version = version_of(database);
    refuse_if_newer(database, "format", version, current_version);
    if (open == Database::Open::Existing &&
        database.first<int>("PRAGMA page_count") <= pages_always_checked) {
        database.check_pages();
    }
    database.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
        "PRAGMA cache_size = -10000; PRAGMA wal_autocheckpoint = 8000; PRAGMA journal_size_limit = "
        "0");
    if (version < current_version) {
        Transaction transaction{database, Transaction::Kind::Write};
        for (int step = version_of(database); step < current_version; ++step) {
            migrations()[step](database);
        }
        if (open == Database::Open::Create) {
            reset_derived_tables(database);
        }
        database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                        application_id, current_version));
        transaction.commit();
    }
}

// Another process may take the steps while this one waits to write, so it looks again then.
void migrate(Database& database, std::span<const LocalTables> all) {
    if (std::ranges::all_of(
            all, [&](const auto& each) { return steps_to_take(database, each).empty(); })) {
        return;
    }
    Transaction transaction{database, Transaction::Kind::Write};
    for (const auto& tables : all) {
        for (const auto step : steps_to_take(database, tables)) {
            step(database);
        }
        database.run("REPLACE INTO table_versions VALUES (?, ?)", tables.name,
                     std::ssize(tables.steps));
    }
    transaction.commit();
}

}  // namespace chesshive::store
