#include "modes/duels/acts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "modes/duels/blocks.hpp"
#include "modes/duels/duel.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr std::array act_types{"accept", "decline", "start",   "withdraw",  "lapse",  "duel_move",
                               "draw",   "resign",  "timeout", "more_time", "no_draw"};
// No value that the rules give a meaning is longer than an event's id.
constexpr std::size_t longest_value = 43;

std::vector<Act> read_acts(store::Rows rows) {
    return rows.all(&Act::type, &Act::byline, &Act::ply, &Act::value);
}

std::optional<Act> first_act(store::Rows rows, const std::function<bool(const Act&)>& is_wanted) {
    for (Act act; rows.next(act.type, act.byline, act.ply, act.value);) {
        if (is_wanted(act)) {
            return act;
        }
    }
    return std::nullopt;
}

auto counts_in(const Duel& duel) {
    return [&duel](const Act& acceptance) {
        return duel.challenge && duel.challenge->may_be_answered_by(acceptance.byline);
    };
}

}  // namespace

// A move's `parent` is the digest before it.
std::string_view acts_table() {
    return R"(
CREATE TABLE duel_acts (
    type TEXT, name TEXT NOT NULL, address INTEGER NOT NULL, node INTEGER, time INTEGER,
    ply INTEGER NOT NULL, value TEXT NOT NULL, game INTEGER, parent TEXT, sequence INTEGER, id BLOB,
    person TEXT NOT NULL, PRIMARY KEY (game, type, node, parent, time, sequence, id)) WITHOUT ROWID;
CREATE INDEX duel_acceptances ON duel_acts (game, value) WHERE type = 'accept';
CREATE INDEX duel_acceptors ON duel_acts (person, game) WHERE type = 'accept';
)";
}

void index_act(Database& tables, GameId game, const StoredEntry& entry) {
    if (!entry.player || std::ranges::count(act_types, entry.type) == 0) {
        return;
    }
    const std::string value = entry.type == "accept"               ? entry.id.text()
                              : entry.value.size() > longest_value ? ""
                                                                   : entry.value;
    tables.run("INSERT INTO duel_acts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", entry.type,
               entry.player->name, entry.player->address, entry.node, entry.time, entry.ply, value,
               game, std::string{entry.type == "duel_move" ? cut(value, ' ').second : ""},
               entry.sequence, entry.id, entry.person);
}

std::vector<Act> Acts::starts_from(Address node) const {
    return read_acts(tables_.query(
        "SELECT * FROM duel_acts WHERE game = ? AND type = 'start' AND node = ? AND parent = '' "
        "ORDER BY time, sequence, id",
        game_, node));
}

std::vector<Act> Acts::moves_after(const std::string& digest, Address node) const {
    return read_acts(tables_.query(
        "SELECT * FROM duel_acts WHERE game = ? AND type = 'duel_move' AND node = ? AND parent = ? "
        "ORDER BY time, sequence, id",
        game_, node, digest));
}

std::vector<Ply> Acts::forks_from(Address node) const {
    return tables_.column<Ply>(
        "SELECT ply FROM duel_acts WHERE game = ? AND type = 'duel_move' AND node = ? "
        "GROUP BY parent HAVING min(value) != max(value)",
        game_, node);
}

std::vector<Act> Acts::endings_from(Address one, Address other) const {
    return read_acts(tables_.query(
        "SELECT * FROM duel_acts WHERE game = ? AND type IN ('draw', 'resign', 'timeout') "
        "AND node IN (?, ?) ORDER BY time, node, sequence, id",
        game_, one, other));
}

std::vector<Act> Acts::at_ply(std::string_view type, Address node, Ply ply) const {
    return read_acts(tables_.query(
        "SELECT * FROM duel_acts WHERE game = ? AND type = ? AND node = ? AND ply = ?", game_, type,
        node, ply));
}

std::optional<Act> Acts::first_closing(const Challenge& challenge) const {
    return first_act(
        tables_.query("SELECT * FROM duel_acts WHERE game = ?1 AND type IN ('withdraw', 'lapse') "
                      "AND node = ?2 UNION ALL "
                      "SELECT * FROM duel_acts WHERE game = ?1 AND type = 'decline' "
                      "ORDER BY time, node, sequence, id",
                      game_, challenge.challenger.node),
        [&](const Act& each) {
            return each.type != "decline" || challenge.is_invitation ||
                   (challenge.opponent && challenge.may_be_answered_by(each.byline));
        });
}

std::optional<Act> Acts::acceptance(const std::string& id) const {
    return first_act(tables_.query("SELECT * FROM duel_acts INDEXED BY duel_acceptances "
                                   "WHERE game = ? AND type = 'accept' AND value = ?",
                                   game_, id),
                     [](const Act& /*only*/) { return true; });
}

std::optional<Act> first_acceptance(const ReadTransaction& state, const Duel& duel) {
    const auto is_welcome = [&](const Act& each) {
        return counts_in(duel)(each) &&
               (!duel.challenge->is_invitation || duel.challenge->is_for(each.byline)) &&
               !is_banned(state, identify(state, each.byline.player)) &&
               !is_blocked_by(state, duel.challenge->challenger.player, each.byline.player);
    };
    const auto& tables = state.store.database;
    return first_act(tables.query("SELECT * FROM duel_acts WHERE game = ? AND type = 'accept' "
                                  "ORDER BY time, node, sequence, id",
                                  duel.id),
                     is_welcome);
}

std::vector<Act> acceptances_here(const ReadTransaction& state, const Duel& duel) {
    auto found = read_acts(state.store.database.query(
        "SELECT * FROM duel_acts WHERE game = ? AND type = 'accept' AND node = ? AND parent = '' "
        "ORDER BY time, sequence, id",
        duel.id, state.address()));
    std::erase_if(found, std::not_fn(counts_in(duel)));
    return found;
}

bool has_accepted(const ReadTransaction& state, const Duel& duel, const Player& player) {
    const char* const sql =
        "SELECT * FROM duel_acts INDEXED BY duel_acceptors "
        "WHERE game = ? AND type = 'accept' AND person = ?";
    return first_act(state.store.database.query(sql, duel.id, player.key()), counts_in(duel))
        .has_value();
}

}  // namespace chesshive::modes::duels
