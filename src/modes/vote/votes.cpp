#include "modes/vote/votes.hpp"

namespace chesshive::modes {
namespace {

std::vector<CastVote> read_votes(store::Rows rows) {
    std::vector<CastVote> found;
    CastVote vote;
    auto& [player, node, time] = vote.byline;
    while (rows.next(player.name, player.address, node, time, vote.person, vote.ply, vote.uci)) {
        found.push_back(vote);
    }
    return found;
}

}  // namespace

std::string_view votes_table() {
    return R"(
DROP TABLE IF EXISTS votes;
CREATE TABLE votes (
    game INTEGER, ply INTEGER, person TEXT, time INTEGER, node INTEGER, sequence INTEGER, id BLOB,
    name TEXT NOT NULL, address INTEGER NOT NULL, uci TEXT NOT NULL,
    PRIMARY KEY (game, ply, person, time, node, sequence, id)) WITHOUT ROWID;
)";
}

void file_vote(store::Database& tables, hive::GameId game, const store::Filed& entry) {
    tables.run("INSERT INTO votes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game, entry.ply,
               entry.person, entry.time, entry.node, entry.sequence, entry.id, entry.player->name,
               entry.player->address, entry.value);
}

std::vector<CastVote> votes_from(const node::State& state, hive::GameId game, hive::Ply first,
                                 hive::Ply last) {
    return read_votes(state.store.database.query(
        "SELECT name, address, node, time, person, ply, uci FROM votes "
        "WHERE game = ? AND ply BETWEEN ? AND ? ORDER BY ply, time, node, sequence, id",
        game, first, last));
}

std::vector<CastVote> votes_by(const node::State& state, hive::GameId game, hive::Ply ply,
                               const hive::Player& player) {
    return read_votes(state.store.database.query(
        "SELECT name, address, node, time, person, ply, uci FROM votes "
        "WHERE game = ? AND ply = ? AND person = ? ORDER BY time, node, sequence, id",
        game, ply, player.key()));
}

}  // namespace chesshive::modes
