#include "modes/puzzle/solves.hpp"

#include <nlohmann/json.hpp>

#include "modes/puzzle/puzzles.hpp"

namespace chesshive::modes {
namespace {

constexpr int solvers_named = 20;

std::optional<std::string> first_solver(const Database& tables, const std::string& puzzle) {
    return tables.first<std::string>(
        "SELECT person FROM solves WHERE puzzle = ? ORDER BY time, node, sequence, id LIMIT 1",
        puzzle);
}

std::vector<store::Standing> read_solvers(store::Rows rows) {
    return rows.all(&store::Standing::player, &store::Standing::score, &store::Standing::person);
}

}  // namespace

// `solves` has a person's first of each puzzle. `solvers` spells them as their latest did, and ties
// go by the key of that spelling.
std::string_view DailyPuzzles::tables() const {
    return R"(
CREATE TABLE solves (
    puzzle TEXT, person TEXT, name TEXT NOT NULL, address INTEGER NOT NULL, time INTEGER NOT NULL,
    node INTEGER NOT NULL, sequence INTEGER NOT NULL, id BLOB NOT NULL,
    PRIMARY KEY (puzzle, person)) WITHOUT ROWID;
CREATE INDEX solves_in_order ON solves (puzzle, time, node, sequence, id);
CREATE INDEX solves_by_person ON solves (person);
CREATE TABLE solve_counts (puzzle TEXT PRIMARY KEY, solvers INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER solve_counted AFTER INSERT ON solves BEGIN
    INSERT INTO solve_counts VALUES (new.puzzle, 1) ON CONFLICT DO UPDATE SET solvers = solvers + 1;
END;
CREATE TABLE solvers (
    person TEXT PRIMARY KEY, name TEXT NOT NULL, address INTEGER NOT NULL, time INTEGER NOT NULL,
    id BLOB NOT NULL, shown TEXT NOT NULL, solved INTEGER NOT NULL DEFAULT 0,
    solved_first INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE INDEX solvers_by_solved ON solvers (solved DESC, shown, person);
CREATE INDEX solvers_by_solved_first ON solvers (solved_first DESC, shown, person);
)";
}

void DailyPuzzles::index_entry(Database& tables, const StoredEntry& entry) const {
    if (!entry.player || entry.type != "solve") {
        return;
    }
    const std::string puzzle = puzzle_name(puzzle_kind_, entry.topic);
    const auto& [name, address] = entry.player.value();
    store::Statistics{tables}.mark_stale(entry.person);
    const auto was_first = first_solver(tables, puzzle);
    const bool is_new = !has_solved(tables, puzzle, entry.person);
    tables.run(
        "INSERT INTO solves VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE "
        "SET (name, address, time, node, sequence, id) = (?3, ?4, ?5, ?6, ?7, ?8) "
        "WHERE (?5, ?6, ?7, ?8) < (time, node, sequence, id)",
        puzzle, entry.person, name, address, entry.time, entry.node, entry.sequence, entry.id);
    tables.run(
        "INSERT INTO solvers (person, name, address, time, id, shown) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE "
        "SET (name, address, time, id, shown) = (?2, ?3, ?4, ?5, ?6) WHERE (?4, ?5) > (time, id)",
        entry.person, name, address, entry.time, entry.id, entry.player->key());
    tables.run("UPDATE solvers SET solved = solved + ? WHERE person = ?", is_new, entry.person);
    if (const auto is_first = first_solver(tables, puzzle); is_first != was_first) {
        tables.run(
            "UPDATE solvers SET solved_first = solved_first + iif(person = ?1, 1, -1) WHERE person "
            "IN (?1, ?2)",
            is_first, was_first);
    }
}

int count_solvers(const ReadTransaction& state, const std::string& puzzle) {
    return state.store.database
        .first<int>("SELECT solvers FROM solve_counts WHERE puzzle = ?", puzzle)
        .value_or(0);
}

std::vector<Byline> first_solvers(const ReadTransaction& state, const std::string& puzzle) {
    return state.store.database.column<Byline>(
        "SELECT name, address, node, time FROM solves WHERE puzzle = ? "
        "ORDER BY time, node, sequence, id LIMIT ?",
        puzzle, solvers_named);
}

bool has_solved(const Database& tables, const std::string& puzzle, const std::string& person) {
    return tables.query("SELECT 1 FROM solves WHERE puzzle = ? AND person = ?", puzzle, person)
        .next();
}

std::vector<std::string> solved_by(const ReadTransaction& state, const std::string& person) {
    return state.store.database.column<std::string>(
        "SELECT puzzle FROM solves WHERE person = ? ORDER BY puzzle", person);
}

std::optional<Player> Puzzles::add_to_player_page(const site::Pages& pages,
                                                  std::span<const std::string> keys,
                                                  Json& view) const {
    const auto found = read_solvers(pages.store.database.query(
        "SELECT name, address, solved, person FROM solvers WHERE person = ?", keys.front()));
    if (found.empty()) {
        return std::nullopt;
    }
    view["puzzles_solved"] = found.front().score;
    return found.front().player;
}

void Puzzles::rank(const ReadTransaction& state, int places, store::Leaderboards& to) const {
    const auto& tables = state.store.database;
    to.of_modes["puzzles"] =
        read_solvers(tables.query("SELECT name, address, solved, person FROM solvers ORDER BY "
                                  "solved DESC, shown, person LIMIT ?",
                                  places));
    to.of_modes["puzzles_first"] = read_solvers(tables.query(
        "SELECT name, address, solved_first, person FROM solvers WHERE solved_first > 0 "
        "ORDER BY solved_first DESC, shown, person LIMIT ?",
        places));
}

}  // namespace chesshive::modes
