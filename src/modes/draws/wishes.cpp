#include "modes/draws/wishes.hpp"

#include "modes/draws/draws.hpp"

namespace chesshive::modes {

// Of a player's equal wishes at one ply, only the last is kept. One that takes them back has the
// ply -1, so there is only one of those too.
std::string_view wishes_table() {
    return R"(
CREATE TABLE wishes (
    topic TEXT, person TEXT, ply INTEGER, type TEXT, side TEXT, key TEXT, name TEXT NOT NULL,
    address INTEGER NOT NULL, time INTEGER NOT NULL, node INTEGER NOT NULL,
    sequence INTEGER NOT NULL, id BLOB NOT NULL,
    PRIMARY KEY (topic, person, ply, type, side, key)) WITHOUT ROWID;
CREATE INDEX wishes_by_ply ON wishes (topic, ply);
)";
}

void Draws::index_entry(Database& tables, const StoredEntry& entry) const {
    const bool withdraws = entry.type == "withdraw";
    if (entry.player && (withdraws || wish_of(entry))) {
        tables.run(
            "INSERT INTO wishes VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12) "
            "ON CONFLICT DO UPDATE SET (name, address, time, node, sequence, id) = "
            "(?7, ?8, ?9, ?10, ?11, ?12) WHERE (?9, ?10, ?11, ?12) > (time, node, sequence, id)",
            entry.topic, entry.person, withdraws ? -1 : entry.ply, entry.type,
            entry.type == "resign" ? entry.value : "", entry.player->key(), entry.player->name,
            entry.player->address, entry.time, entry.node, entry.sequence, entry.id);
    }
}

bool has_wishes_since(const ReadTransaction& state, GameId game, Ply first) {
    return state.store.database
        .query("SELECT 1 FROM wishes INDEXED BY wishes_by_ply WHERE topic = ? AND ply >= max(?, 0)",
               game.text(), first)
        .next();
}

std::vector<hive::Ending> wishes_of(const ReadTransaction& state, GameId game,
                                    const std::string& person, Ply first) {
    auto rows = state.store.database.query(
        "SELECT DISTINCT type, side FROM wishes AS wish "
        "WHERE topic = ?1 AND person = ?2 AND ply >= max(?3, 0) AND NOT EXISTS "
        "(SELECT 1 FROM wishes WHERE topic = ?1 AND person = ?2 AND ply = -1 AND "
        "(time, node, sequence, id) > (wish.time, wish.node, wish.sequence, wish.id))",
        game.text(), person, first);
    std::vector<hive::Ending> ends;
    for (hive::Entry wish; rows.next(wish.type, wish.value);) {
        ends.push_back(wish_of(wish).value());
    }
    return ends;
}

std::vector<Player> wishing_names(const ReadTransaction& state, GameId game,
                                  const std::string& person) {
    return state.store.database.column<Player>(
        "SELECT name, address FROM wishes WHERE topic = ? AND person = ? GROUP BY key", game.text(),
        person);
}

std::optional<hive::Ending> wish_of(const hive::Entry& entry) {
    using chess::Status;
    if (const auto side = hive::parse_color(entry.value); entry.type == "resign" && side) {
        return hive::Ending{Status::Resignation, opposite(*side)};
    }
    return entry.type == "draw" ? std::optional{hive::Ending{Status::DrawAgreement}} : std::nullopt;
}

}  // namespace chesshive::modes
