#include "store/db/migrations.hpp"

#include <fmt/core.h>

#include <array>

#include "store/db/facts.hpp"
#include "store/local/notifications.hpp"
#include "store/local/people.hpp"

namespace chesshive::store {
namespace {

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

void create_format_1(Database& database) {
    database.run_script(permanent_tables);
    database.run_script(local_tables);
}

constexpr const char* tables_of_names = R"(
CREATE TABLE names (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, address INTEGER NOT NULL,
    person TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX names_by_person ON names (person);
CREATE TABLE parted (one TEXT, other TEXT, PRIMARY KEY (one, other)) WITHOUT ROWID;
CREATE TABLE namesakes (
    address INTEGER, alias TEXT, real_name TEXT,
    PRIMARY KEY (address, alias, real_name)) WITHOUT ROWID;
)";

// What was kept for a player at the node's own point is now that of the same name at its boss,
// whose own rows stand. A key is an address, a space and a name.
void move_players_to_the_boss(Database& database) {
    const auto packed =
        database.first<std::int64_t>("SELECT value FROM notes WHERE name = 'address'");
    const auto field = [&](int shift) { return packed.value_or(0) >> shift & 0xFFFF; };
    const std::string boss = fmt::format("{}:{}/{}", field(48), field(32), field(16));
    const std::string point = fmt::format("{}.{}", boss, field(0));
    for (const char* const sql :
         {"UPDATE notices SET player = ?1 || substr(player, length(?2) + 1) "
          "WHERE player LIKE ?2 || ' %'",
          "UPDATE tokens SET player = ?1 || substr(player, length(?2) + 1) "
          "WHERE player LIKE ?2 || ' %'",
          "UPDATE OR IGNORE readers SET player = ?1 || substr(player, length(?2) + 1) "
          "WHERE player LIKE ?2 || ' %'",
          "UPDATE OR REPLACE watching SET player = ?1 || substr(player, length(?2) + 1) "
          "WHERE player LIKE ?2 || ' %'",
          "UPDATE OR IGNORE memos SET key = ?1 || substr(key, length(?2) + 1) "
          "WHERE kind = 'solving' AND key LIKE ?2 || ' %'"}) {
        database.run(sql, boss, point);
    }
}

// A game's letter is in the top byte of its number.
constexpr const char* tables_of_letters = R"(
CREATE TABLE carbons (
    seq INTEGER PRIMARY KEY, msgid TEXT NOT NULL UNIQUE, person TEXT NOT NULL, subject TEXT NOT NULL,
    words TEXT NOT NULL, boards TEXT NOT NULL, command TEXT, fen TEXT);
CREATE INDEX carbons_by_person ON carbons (person);
INSERT INTO carbons (msgid, person, subject, words, boards)
    SELECT msgid, '', '', '', iif(game >> 56, char(game >> 56), '') || (game & ((1 << 56) - 1)) || ':' || ply
    FROM shown ORDER BY seq;
DROP TABLE shown;
CREATE TABLE bookmarks (
    person TEXT, channel INTEGER, event INTEGER NOT NULL, ending INTEGER NOT NULL,
    boards TEXT NOT NULL, PRIMARY KEY (person, channel)) WITHOUT ROWID;
CREATE INDEX bookmarks_by_event ON bookmarks (channel, event);
INSERT INTO bookmarks SELECT player, 0, (SELECT ifnull(max(seq), 0) FROM events), digest_mark, ''
    FROM readers WHERE digest_due NOTNULL;
ALTER TABLE readers DROP COLUMN digest_mark;
)";

// A game's `plies` are words: the move, its Unix time and the seconds that it took, with colons.
constexpr const char* tables_of_the_club = R"(
CREATE TABLE passwords (player TEXT PRIMARY KEY, hash TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE club_games (
    number INTEGER PRIMARY KEY, player TEXT NOT NULL, name TEXT NOT NULL, address INTEGER NOT NULL,
    level INTEGER NOT NULL, bot_rating INTEGER NOT NULL, is_white INTEGER NOT NULL,
    is_rated INTEGER NOT NULL, base INTEGER NOT NULL, increment INTEGER NOT NULL,
    plies TEXT NOT NULL, since INTEGER NOT NULL, status TEXT NOT NULL, winner TEXT NOT NULL);
CREATE INDEX club_games_by_player ON club_games (player);
)";

constexpr const char* tables_of_the_site = R"(
CREATE TABLE openings (edition TEXT NOT NULL, list TEXT NOT NULL);
CREATE TABLE unsynced (file TEXT PRIMARY KEY, stamp INTEGER NOT NULL) WITHOUT ROWID;
)";

void create_format_2(Database& database) {
    database.run_script(tables_of_names);
    move_players_to_the_boss(database);
    database.run_script(tables_of_letters);
    database.run_script(tables_of_the_club);
    database.run_script(tables_of_the_site);
    // Derived tables of format 1, which no later one makes again.
    database.run_script("DROP TABLE IF EXISTS candidates; DROP TABLE IF EXISTS plies");
}

// A token of kind 1 is a session.
constexpr const char* tables_of_proof = R"(
CREATE TABLE codes (
    hash BLOB PRIMARY KEY, msgid TEXT NOT NULL, expires INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX codes_by_age ON codes (expires);
CREATE TABLE proved (person TEXT PRIMARY KEY, mail_name TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO proved SELECT player, name FROM readers WHERE key_in_use;
INSERT OR IGNORE INTO proved SELECT player, name FROM tokens WHERE kind = 1;
INSERT OR IGNORE INTO proved SELECT player, name FROM club_games
    WHERE player NOT IN (SELECT player FROM readers) ORDER BY number;
CREATE TABLE holds (
    seq INTEGER PRIMARY KEY, msgid TEXT NOT NULL, person TEXT NOT NULL, line TEXT NOT NULL,
    board TEXT NOT NULL, expires INTEGER NOT NULL);
CREATE INDEX holds_by_mail ON holds (msgid);
CREATE INDEX holds_by_age ON holds (expires);
CREATE TABLE clock_stops (
    game INTEGER PRIMARY KEY, ply INTEGER NOT NULL, began INTEGER NOT NULL, ends INTEGER NOT NULL);
CREATE TABLE accounts (
    address INTEGER, alias TEXT COLLATE NOCASE, real_name TEXT COLLATE NOCASE, name TEXT, key TEXT,
    PRIMARY KEY (address, alias, real_name)) WITHOUT ROWID;
CREATE INDEX accounts_by_key ON accounts (key);
INSERT OR IGNORE INTO accounts SELECT address, alias, real_name, NULL, NULL FROM namesakes;
DROP TABLE namesakes;
CREATE INDEX gated_readers ON readers (gated_address) WHERE gated_address NOTNULL;
)";

// Format 2 let any mail through a gateway redirect a person's mail. Somebody who has a key, a
// password, a bookmark in the door (channel 2) or a move that came with no gateway is at a BBS, so
// that was not their doing.
constexpr const char* false_gateways = R"(
UPDATE readers SET gateway = NULL, gated_address = NULL
    WHERE key NOTNULL OR player IN (SELECT player FROM passwords UNION SELECT person FROM proved
                                    UNION SELECT person FROM bookmarks WHERE channel = 2)
    OR (name, address) IN (SELECT name, address FROM own_moves WHERE gateway ISNULL);
)";

// The site's marks are not carried over, since a new release publishes everything again.
constexpr const char* tables_from_memos = R"(
CREATE TABLE table_versions (name TEXT PRIMARY KEY, version INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE published (name TEXT PRIMARY KEY, contents TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE problems (subject TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO problems SELECT key, text FROM memos WHERE kind = 'problem';
CREATE TABLE quiet_people (person TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO quiet_people SELECT key FROM memos WHERE kind = 'quiet';
DELETE FROM memos WHERE kind IN ('published', 'written', 'problem', 'quiet', 'arbiter.behind');
CREATE TABLE calls (person TEXT PRIMARY KEY, time INTEGER NOT NULL, game INTEGER) WITHOUT ROWID;
)";

// `due` and `shown` have a bit for each channel. A notice (urgency 3) is due in the inbox and in an
// answer (20).
constexpr const char* table_of_notifications = R"(
CREATE TABLE notifications (
    seq INTEGER PRIMARY KEY, subject TEXT NOT NULL, person TEXT NOT NULL DEFAULT '',
    token TEXT NOT NULL DEFAULT '', is_open INTEGER NOT NULL DEFAULT 1,
    due INTEGER NOT NULL DEFAULT 0, shown INTEGER NOT NULL DEFAULT 0, name TEXT, address INTEGER,
    urgency INTEGER, game INTEGER, phrase TEXT, facts BLOB, UNIQUE (subject, person, token));
CREATE INDEX notifications_due ON notifications (person) WHERE due;
CREATE INDEX notifications_to_mail ON notifications (person) WHERE due & 10;
CREATE INDEX closed_notifications ON notifications (seq) WHERE NOT is_open;
)";

// A `start` is a reading of the usable time.
constexpr const char* table_of_timers = R"(
CREATE TABLE timers (
    kind TEXT, subject TEXT, token TEXT NOT NULL, start INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)) WITHOUT ROWID;
CREATE INDEX timers_by_start ON timers (kind, start);
DELETE FROM notes WHERE name IN ('resumed', 'untimely_mail_heard');
)";

constexpr const char* table_of_receipts = R"(
CREATE TABLE receipts (
    seq INTEGER PRIMARY KEY, poster TEXT NOT NULL, post TEXT NOT NULL, time INTEGER NOT NULL,
    answer TEXT NOT NULL, UNIQUE (poster, post));
)";

// Those that are dropped were derived ones of format 2, which no later format makes again.
constexpr const char* old_names = R"(
DROP VIEW IF EXISTS filed_entries;
DROP TABLE IF EXISTS form;
DROP TABLE IF EXISTS form_day;
DROP TABLE IF EXISTS walk;
ALTER TABLE readers RENAME TO mail_users;
ALTER TABLE carbons RENAME TO sent_mails;
)";

void carry_notices_over(Database& database) {
    auto rows = database.query("SELECT seq, text FROM notices ORDER BY seq");
    std::int64_t seq = 0;
    for (std::string text; rows.next(seq, text);) {
        database.run(
            "INSERT INTO notifications (subject, person, is_open, due, name, urgency, phrase, "
            "facts) "
            "SELECT 'notice ' || seq, player, 0, 20, name, 3, 'notice.worded', ? FROM notices "
            "WHERE seq = ?",
            Blob{pack_facts({{"text", text}})}, seq);
    }
}

void create_format_3(Database& database) {
    database.run_script(tables_of_proof);
    database.run_script(false_gateways);
    database.run_script(old_names);
    database.run_script(table_of_timers);
    database.run_script(table_of_receipts);
    database.run_script(
        "CREATE TABLE changes (serial INTEGER PRIMARY KEY, topic TEXT NOT NULL UNIQUE)");
    database.run_script(table_of_notifications);
    carry_notices_over(database);
    database.run_script("DROP TABLE notices");
    database.run_script(tables_from_memos);
    for (const auto& [person, game] : take_memos(database, "door.game")) {
        database.run("INSERT INTO calls VALUES (?, 0, ?)", person, GameId::parse(game));
    }
}

}  // namespace

std::span<const Migration> migrations() {
    static constexpr std::array<Migration, 3> steps{create_format_1, create_format_2,
                                                    create_format_3};
    return steps;
}

std::map<std::string, std::string> take_memos(Database& database, std::string_view kind) {
    std::map<std::string, std::string> memos;
    if (!database.query("SELECT 1 FROM sqlite_master WHERE name = 'memos'").next()) {
        return memos;
    }
    auto rows = database.query("DELETE FROM memos WHERE kind = ? RETURNING key, text", kind);
    for (std::string key, text; rows.next(key, text);) {
        memos[key] = text;
    }
    if (!database.query("SELECT 1 FROM memos").next()) {
        database.run_script("DROP TABLE memos");
    }
    return memos;
}

void record_as_mailed(Database& database, std::string_view subject, std::string_view key,
                      std::string_view token) {
    Notifications{database}.open(subject);
    database.run(
        "INSERT OR IGNORE INTO notifications (subject, person, token, shown) VALUES (?, ?, ?, ?)",
        subject, People{database}.person_of(std::string{key}), token,
        1 << static_cast<int>(Channel::Letter));
}

}  // namespace chesshive::store
