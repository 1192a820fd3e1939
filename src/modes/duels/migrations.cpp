// What a node keeps of duels for itself: clocks, blocks, conditional moves and the arbiter's
// timers.
#include "base/unicode.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/terms.hpp"
#include "node/usable_time.hpp"
#include "store/local/notifications.hpp"
#include "store/local/slots.hpp"

namespace chesshive::modes::duels {
namespace {

// Durations are in seconds. A conditional line has every move of its game, in UCI.
constexpr const char* first_duel_tables = R"(
CREATE TABLE duel_clocks (
    game INTEGER PRIMARY KEY, digest TEXT NOT NULL, name TEXT NOT NULL, address INTEGER NOT NULL,
    node INTEGER NOT NULL, ticked INTEGER NOT NULL, spent INTEGER NOT NULL, age INTEGER NOT NULL,
    allowance INTEGER NOT NULL, is_paired INTEGER NOT NULL, hours_start INTEGER NOT NULL,
    hours_length INTEGER NOT NULL, warned INTEGER, holds_an_offer INTEGER NOT NULL);
CREATE TABLE duel_blocks (
    person TEXT, other TEXT, name TEXT NOT NULL, address INTEGER NOT NULL,
    PRIMARY KEY (person, other)) WITHOUT ROWID;
CREATE TABLE duel_strangers (person TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE duel_conditions (game INTEGER NOT NULL, side TEXT NOT NULL, line TEXT NOT NULL);
CREATE INDEX duel_conditions_by_side ON duel_conditions (game, side);
CREATE TABLE duel_silences (
    game INTEGER PRIMARY KEY, standing TEXT NOT NULL, last INTEGER NOT NULL,
    waited INTEGER NOT NULL, silent INTEGER NOT NULL);
)";

// Of the five numbers, the first three are the last run, the time that is spent, and the age.
void carry_clocks_over(Database& database) {
    for (const auto& [game, text] : take_memos(database, "duel.clock")) {
        Words words{text};
        const auto digest = words.word();
        const auto seat = words.byline();
        const std::array times{words.number(), words.number(), words.number(), words.number(),
                               words.number()};
        const auto terms = Terms::read(words);
        node::continue_counting(store::Slots{database}, Time{Duration{times[0]}});
        database.run("INSERT INTO duel_clocks VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?, NULL, 0)",
                     GameId::parse(game), digest, seat.player.name, seat.player.address, seat.node,
                     times[1], times[2], terms.allowance, terms.is_paired(), terms.hours.start,
                     terms.hours.length);
    }
}

// A memo has a word for each person and token, in which the person is a hash of their key. Somebody
// at the node's point may be known by the same name at its boss.
void carry_what_was_told_over(Database& database) {
    const auto memos = take_memos(database, "duel.told");
    if (memos.empty()) {
        return;
    }
    const Address home = store::Slots{database}.get(store::slot::address).value().boss();
    std::map<std::string, std::string> people;
    for (const auto& named : database.column<std::string>(
             "SELECT person FROM names UNION SELECT player FROM entries WHERE player NOTNULL "
             "UNION SELECT text FROM entries WHERE mode = 'duels' AND type = 'challenge'")) {
        const auto [address, name] = cut(named, ' ');
        const std::string rest = ' ' + fold_case_and_spacing(name);
        for (const auto& each : {std::string{address} + rest, home.text() + rest}) {
            people[hive::to_hex(hive::hash(each).raw().substr(0, 8))] = each;
        }
    }
    for (const auto& [game, text] : memos) {
        store::Notifications{database}.open(game);
        for (const auto word : words(text)) {
            const auto [hash, token] = cut(word, ':');
            record_as_mailed(database, game, people[std::string{hash}], token);
        }
    }
}

// That release mailed no warning to somebody who had sent NOTIFY OFF, so theirs is yet to come.
constexpr const char* warnings_given = R"(
DELETE FROM notifications WHERE token LIKE 'low%' AND person IN (SELECT person FROM quiet_people);
UPDATE duel_clocks SET warned = 0 WHERE 'low' || digest IN (SELECT token FROM notifications);
)";

void create_duel_tables(Database& database) {
    database.run_script(first_duel_tables);
    carry_clocks_over(database);
    carry_what_was_told_over(database);
    database.run_script(warnings_given);
    for (const auto& [key, lines] : take_memos(database, "duel.conditions")) {
        const auto [game, side] = cut(key, ' ');
        for (const auto line : split(lines, '\n')) {
            database.run("INSERT INTO duel_conditions VALUES (?, ?, ?)", GameId::parse(game), side,
                         line);
        }
    }
    for (const auto& [game, text] : take_memos(database, "duel.vigil")) {
        const auto fields = words(text);
        database.run("INSERT INTO duel_silences VALUES (?, ?, ?, ?, ?)", GameId::parse(game),
                     fields.at(0), fields.at(1), fields.at(2), fields.at(3));
    }
    for (const auto& [key, day] : take_memos(database, "duel.heard")) {
        database.run("REPLACE INTO notes VALUES ('duels.heard', ?)",
                     utc_day(parse_time(day + "T00:00:00Z").value()));
    }
}

}  // namespace

std::vector<store::LocalTables> Duels::local_tables() const {
    return {{"duels", {create_duel_tables}}};
}

}  // namespace chesshive::modes::duels
