#include "modes/tournaments/entrants.hpp"

namespace chesshive::modes::tournaments {
namespace {

// The row of the `enter` that stands, if any does.
std::optional<std::int64_t> standing_entry(const Database& tables, const std::string& id,
                                           const std::string& key) {
    auto rows = tables.query(
        "SELECT rowid, node, enters FROM tournament_entries WHERE tournament = ? AND key = ? "
        "ORDER BY time, node, sequence, id",
        id, key);
    std::optional<std::int64_t> standing;
    Address entered_at;
    Address node;
    bool enters = false;
    for (std::int64_t row = 0; rows.next(row, node, enters);) {
        if (enters && !standing) {
            standing = row;
            entered_at = node;
        } else if (!enters && node == entered_at) {
            standing.reset();
        }
    }
    return standing;
}

}  // namespace

// `tournament_entries` has each `enter` and `leave`, and `tournament_noted` the players to work out
// again.
std::string_view entrant_tables() {
    return R"(
CREATE TABLE tournament_entries (
    tournament TEXT NOT NULL, key TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
    address INTEGER NOT NULL, time INTEGER NOT NULL, node INTEGER NOT NULL,
    sequence INTEGER NOT NULL, id BLOB NOT NULL, enters INTEGER NOT NULL, stands INTEGER NOT NULL);
CREATE INDEX tournament_entries_by_key ON tournament_entries (
    tournament, key, time, node, sequence, id);
CREATE INDEX entrants_in_order ON tournament_entries (tournament, time, node, sequence, id)
    WHERE stands;
CREATE INDEX entrants_by_node ON tournament_entries (tournament, node) WHERE stands;
CREATE INDEX entrants_by_person ON tournament_entries (tournament, person) WHERE stands;
CREATE TABLE tournament_noted (
    tournament TEXT, key TEXT, PRIMARY KEY (tournament, key)) WITHOUT ROWID;
CREATE TABLE entrant_counts (tournament TEXT PRIMARY KEY, entrants INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER entrant_counted AFTER UPDATE OF stands ON tournament_entries BEGIN
    INSERT INTO entrant_counts VALUES (new.tournament, new.stands - old.stands)
    ON CONFLICT DO UPDATE SET entrants = entrants + new.stands - old.stands;
END;
)";
}

void index_entrant(Database& tables, const StoredEntry& entry) {
    if (entry.player && (entry.type == "enter" || entry.type == "leave")) {
        const std::string key = entry.byline().key();
        tables.run("INSERT INTO tournament_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                   entry.topic, key, entry.person, entry.player->name, entry.player->address,
                   entry.time, entry.node, entry.sequence, entry.id, entry.type == "enter");
        tables.run("INSERT OR IGNORE INTO tournament_noted VALUES (?, ?)", entry.topic, key);
    }
}

void update_entrants(Database& tables) {
    auto rows = tables.query("DELETE FROM tournament_noted RETURNING tournament, key");
    for (std::string id, key; rows.next(id, key);) {
        tables.run(
            "UPDATE tournament_entries SET stands = NOT stands "
            "WHERE tournament = ? AND key = ? AND stands != (rowid IS ?)",
            id, key, standing_entry(tables, id, key));
    }
}

int count_entrants(const ReadTransaction& state, const std::string& id) {
    return state.store.database
        .first<int>("SELECT entrants FROM entrant_counts WHERE tournament = ?", id)
        .value_or(0);
}

std::vector<Byline> entrants_of(const ReadTransaction& state, const std::string& id, int most) {
    return state.store.database.column<Byline>(
        "SELECT name, address, node, time FROM tournament_entries INDEXED BY entrants_in_order "
        "WHERE tournament = ? AND stands ORDER BY time, node, sequence, id LIMIT ?",
        id, most);
}

std::vector<Byline> entrants_here(const ReadTransaction& state, const std::string& id) {
    return state.store.database.column<Byline>(
        "SELECT name, address, node, time FROM tournament_entries INDEXED BY entrants_by_node "
        "WHERE tournament = ? AND node = ? AND stands ORDER BY time, sequence, id",
        id, state.address());
}

std::optional<Byline> find_entrant(const ReadTransaction& state, const std::string& id,
                                   const Player& person) {
    return state.store.database.first<Byline>(
        "SELECT name, address, node, time FROM tournament_entries INDEXED BY entrants_by_person "
        "WHERE tournament = ? AND person = ? AND stands ORDER BY time, node, sequence, id LIMIT 1",
        id, person.key());
}

bool is_entered(const ReadTransaction& state, const std::string& id, const Byline& player) {
    return state.store.database
        .query(
            "SELECT 1 FROM tournament_entries INDEXED BY entrants_by_person "
            "WHERE tournament = ? AND person = ? AND key = ? AND stands",
            id, state.person_of(player), player.key())
        .next();
}

}  // namespace chesshive::modes::tournaments
