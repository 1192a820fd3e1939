#include "modes/team/teams.hpp"

namespace chesshive::modes {
namespace {

std::vector<Teammate> read_teammates(store::Rows rows) {
    std::vector<Teammate> found;
    Teammate each;
    for (bool is_white = false; rows.next(each.person, each.player, is_white);) {
        each.side = is_white ? Color::White : Color::Black;
        found.push_back(each);
    }
    return found;
}

}  // namespace

std::string_view teams_table() {
    return R"(
CREATE TABLE teammates (
    game INTEGER, person TEXT, name TEXT NOT NULL, address INTEGER NOT NULL,
    is_white INTEGER NOT NULL, time INTEGER NOT NULL, node INTEGER NOT NULL,
    sequence INTEGER NOT NULL, id BLOB NOT NULL, PRIMARY KEY (game, person)) WITHOUT ROWID;
CREATE INDEX teammates_by_side ON teammates (game, is_white, time, node, sequence, id);
CREATE TABLE team_sizes (game INTEGER PRIMARY KEY, white INTEGER NOT NULL, black INTEGER NOT NULL);
CREATE TRIGGER teammate_counted AFTER INSERT ON teammates BEGIN
    INSERT INTO team_sizes VALUES (new.game, new.is_white, NOT new.is_white)
    ON CONFLICT DO UPDATE SET white = white + new.is_white, black = black + 1 - new.is_white;
END;
CREATE TRIGGER teammate_recounted AFTER UPDATE ON teammates BEGIN
    UPDATE team_sizes SET white = white + new.is_white - old.is_white,
        black = black - new.is_white + old.is_white WHERE game = new.game;
END;
)";
}

void index_joining(Database& tables, GameId game, const StoredEntry& entry, Color side) {
    tables.run(
        "INSERT INTO teammates VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE "
        "SET (name, address, is_white, time, node, sequence, id) = (?3, ?4, ?5, ?6, ?7, ?8, ?9) "
        "WHERE (?6, ?7, ?8, ?9) < (time, node, sequence, id)",
        game, entry.person, entry.player->name, entry.player->address, side == Color::White,
        entry.time, entry.node, entry.sequence, entry.id);
}

std::vector<Teammate> first_on_a_side(const ReadTransaction& state, GameId game, Color side,
                                      int most) {
    return read_teammates(state.store.database.query(
        "SELECT person, name, address, is_white FROM teammates WHERE game = ? AND is_white = ? "
        "ORDER BY time, node, sequence, id LIMIT ?",
        game, side == Color::White, most));
}

std::optional<Teammate> teammate_in(const ReadTransaction& state, GameId game,
                                    const std::string& person) {
    const auto found = read_teammates(state.store.database.query(
        "SELECT person, name, address, is_white FROM teammates WHERE game = ? AND person = ?", game,
        person));
    return found.empty() ? std::nullopt : std::optional{found.front()};
}

std::optional<Color> team_of(const ReadTransaction& state, GameId game, const std::string& person) {
    const auto member = teammate_in(state, game, person);
    return member ? std::optional{member->side} : std::nullopt;
}

int team_size(const ReadTransaction& state, GameId game, Color side) {
    return state.store.database
        .first<int>("SELECT iif(?, white, black) FROM team_sizes WHERE game = ?",
                    side == Color::White, game)
        .value_or(0);
}

}  // namespace chesshive::modes
