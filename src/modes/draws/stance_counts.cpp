#include "modes/draws/stance_counts.hpp"

#include "modes/draws/draws.hpp"

namespace chesshive::modes {
namespace {

// A new charter may make earlier events count.
std::optional<store::Seq> counted_up_to(const ReadTransaction& state, GameId game) {
    return state.store.database.first<store::Seq>(
        "SELECT seq FROM stances_counted WHERE game = ? AND charter = ?", game,
        state.active_range().charter);
}

// While its line stands, a person's stance changes only by an entry of their own.
void count_anew(WriteTransaction& update, const node::Game& game) {
    auto& tables = update.store.database;
    std::map<std::string, Stance> changed;
    if (const auto seen = counted_up_to(update, game.id)) {
        for (const auto mode : {Draws::id, update.mode_of(*game.kind)->name()}) {
            for (const auto& entry : update.store.entries.after(*seen, mode, game.id.text())) {
                if (!changed.contains(entry.person)) {
                    changed[entry.person] = stance_of(update, game, entry.person);
                }
            }
        }
    } else {
        changed = stances_in(update, game);
    }
    for (const auto& [person, stance] : changed) {
        tables.run("DELETE FROM stances WHERE game = ? AND person = ?", game.id, person);
        tables.run("INSERT INTO stances VALUES (?, ?, ?)", game.id, person, stance.bits);
    }
    tables.run("REPLACE INTO stances_counted VALUES (?, ?, ?)", game.id, update.store.events.last(),
               update.active_range().charter);
}

}  // namespace

// `stances_counted` has the games that are counted, each with the last event and the charter that
// it has seen.
std::string_view stance_tables() {
    return R"(
CREATE TABLE stances_counted (
    game INTEGER PRIMARY KEY, seq INTEGER NOT NULL, charter INTEGER NOT NULL);
CREATE TABLE stances (
    game INTEGER, person TEXT, bits INTEGER NOT NULL, PRIMARY KEY (game, person)) WITHOUT ROWID;
CREATE TABLE stance_counts (
    game INTEGER, bits INTEGER, people INTEGER NOT NULL, PRIMARY KEY (game, bits)) WITHOUT ROWID;
CREATE TRIGGER stance_taken AFTER INSERT ON stances BEGIN
    INSERT INTO stance_counts VALUES (new.game, new.bits, 1)
    ON CONFLICT DO UPDATE SET people = people + 1;
END;
CREATE TRIGGER stance_left AFTER DELETE ON stances BEGIN
    UPDATE stance_counts SET people = people - 1 WHERE game = old.game AND bits = old.bits;
END;
)";
}

void Draws::after_fold(WriteTransaction& update, std::span<const GameId> refolded) const {
    auto& tables = update.store.database;
    for (const auto each : refolded) {
        if (!each.is_classic() &&
            tables.run("DELETE FROM stances_counted WHERE game = ?", each) > 0) {
            tables.run("DELETE FROM stances WHERE game = ?", each);
        }
    }
    for (const auto* const kind : update.kinds()) {
        for (const auto each :
             kind->traits().is_by_vote ? update.in_play(*kind) : std::vector<GameId>{}) {
            const auto game = has_wishes_since(update, each, 0) ? update.game(each) : std::nullopt;
            if (game && has_wishes_since(update, each, first_recent(*game))) {
                count_anew(update, *game);
            }
        }
    }
}

StanceCounts count_stances(const ReadTransaction& state, const node::Game& game) {
    const auto& tables = state.store.database;
    StanceCounts counts;
    if (!counted_up_to(state, game.id)) {
        for (const auto& [person, stance] : stances_in(state, game)) {
            ++counts[stance.bits];
        }
        return counts;
    }
    return tables.query("SELECT bits, people FROM stance_counts WHERE game = ?", game.id)
        .by_key<unsigned, std::size_t>();
}

}  // namespace chesshive::modes
