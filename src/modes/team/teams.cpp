#include "modes/team/teams.hpp"

namespace chesshive::modes {
namespace {

Teams read_teams(store::Rows rows) {
    Teams teams;
    hive::Player player;
    bool is_white = false;
    for (std::string person; rows.next(person, player.name, player.address, is_white);) {
        teams[person] = {player, is_white ? chess::Color::White : chess::Color::Black};
    }
    return teams;
}

}  // namespace

std::string_view teams_table() {
    return R"(
DROP TABLE IF EXISTS teammates;
CREATE TABLE teammates (
    game INTEGER, person TEXT, name TEXT NOT NULL, address INTEGER NOT NULL,
    is_white INTEGER NOT NULL, time INTEGER NOT NULL, node INTEGER NOT NULL,
    sequence INTEGER NOT NULL, id BLOB NOT NULL, PRIMARY KEY (game, person)) WITHOUT ROWID;
CREATE INDEX teammates_by_side ON teammates (game, is_white);
)";
}

void file_joining(store::Database& tables, hive::GameId game, const store::Filed& entry,
                  chess::Color side) {
    tables.run(
        "INSERT INTO teammates VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE "
        "SET (name, address, is_white, time, node, sequence, id) = (?3, ?4, ?5, ?6, ?7, ?8, ?9) "
        "WHERE (?6, ?7, ?8, ?9) < (time, node, sequence, id)",
        game, entry.person, entry.player->name, entry.player->address, side == chess::Color::White,
        entry.time, entry.node, entry.sequence, entry.id);
}

Teams teams_of(const node::State& state, hive::GameId game) {
    return read_teams(state.store.database.query(
        "SELECT person, name, address, is_white FROM teammates WHERE game = ?", game));
}

std::optional<Teammate> teammate_in(const node::State& state, hive::GameId game,
                                    const std::string& person) {
    const Teams found = read_teams(state.store.database.query(
        "SELECT person, name, address, is_white FROM teammates WHERE game = ? AND person = ?", game,
        person));
    return found.empty() ? std::nullopt : std::optional{found.begin()->second};
}

std::optional<chess::Color> team_of(const node::State& state, hive::GameId game,
                                    const std::string& person) {
    const auto member = teammate_in(state, game, person);
    return member ? std::optional{member->side} : std::nullopt;
}

bool has_members(const node::State& state, hive::GameId game, chess::Color side) {
    return state.store.database
        .query("SELECT 1 FROM teammates WHERE game = ? AND is_white = ?", game,
               side == chess::Color::White)
        .next();
}

}  // namespace chesshive::modes
