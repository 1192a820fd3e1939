#include "modes/vote/votes.hpp"

namespace chesshive::modes {
namespace {

std::vector<CastVote> read_votes(store::Rows rows) {
    return rows.all(&CastVote::byline, &CastVote::person, &CastVote::ply, &CastVote::uci,
                    &CastVote::sequence, &CastVote::id);
}

}  // namespace

std::string_view votes_table() {
    return R"(
CREATE TABLE votes (
    game INTEGER, ply INTEGER, person TEXT, time INTEGER, node INTEGER, sequence INTEGER, id BLOB,
    name TEXT NOT NULL, address INTEGER NOT NULL, uci TEXT NOT NULL,
    PRIMARY KEY (game, ply, person, time, node, sequence, id)) WITHOUT ROWID;
CREATE INDEX votes_by_person ON votes (person, game);
CREATE TABLE noted_voters (game INTEGER, person TEXT, PRIMARY KEY (game, person)) WITHOUT ROWID;
)";
}

void index_vote(Database& tables, GameId game, const StoredEntry& entry) {
    tables.run("INSERT INTO votes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game, entry.ply,
               entry.person, entry.time, entry.node, entry.sequence, entry.id, entry.player->name,
               entry.player->address, entry.value);
    note_voter(tables, game, entry.person);
    store::Statistics{tables}.mark_stale(entry.person);
}

std::vector<Voting> votings_of(const ReadTransaction& state, const std::string& person,
                               hive::GameRange range, int most) {
    return state.store.database
        .query(
            "SELECT game, count(DISTINCT ply), name, address, max(time) "
            "FROM votes INDEXED BY votes_by_person WHERE person = ? AND game BETWEEN ? AND ? "
            "GROUP BY game ORDER BY game DESC LIMIT ?",
            person, range.first, range.last, most)
        .all(&Voting::game, &Voting::ballots, &Voting::player, &Voting::latest);
}

std::vector<CastVote> votes_from(const ReadTransaction& state, GameId game, Ply first, Ply last) {
    return read_votes(state.store.database.query(
        "SELECT name, address, node, time, person, ply, uci, sequence, id FROM votes "
        "WHERE game = ? AND ply BETWEEN ? AND ? ORDER BY ply, time, node, sequence, id",
        game, first, last));
}

std::vector<CastVote> votes_by(const ReadTransaction& state, GameId game, Ply first, Ply last,
                               const std::string& person) {
    return read_votes(state.store.database.query(
        "SELECT name, address, node, time, person, ply, uci, sequence, id "
        "FROM votes INDEXED BY votes_by_person WHERE game = ? AND person = ? "
        "AND ply BETWEEN ? AND ? ORDER BY ply, time, node, sequence, id",
        game, person, first, last));
}

void note_voter(Database& tables, GameId game, const std::string& person) {
    tables.run("INSERT OR IGNORE INTO noted_voters VALUES (?, ?)", game, person);
}

void note_voters(Database& tables, GameId game, Ply ply) {
    tables.run(
        "INSERT OR IGNORE INTO noted_voters SELECT game, person FROM votes "
        "WHERE game = ? AND ply = ?",
        game, ply);
}

std::map<GameId, std::vector<std::string>> take_noted_voters(Database& tables,
                                                             hive::GameRange range) {
    std::map<GameId, std::vector<std::string>> voters;
    auto rows =
        tables.query("DELETE FROM noted_voters WHERE game BETWEEN ? AND ? RETURNING game, person",
                     range.first, range.last);
    GameId game;
    for (std::string person; rows.next(game, person);) {
        voters[game].push_back(person);
    }
    return voters;
}

}  // namespace chesshive::modes
