#include "modes/duels/upkeep.hpp"

#include "modes/duels/clock.hpp"
#include "modes/duels/conditions.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/news.hpp"
#include "node/games/entries.hpp"

namespace chesshive::modes::duels {
namespace {

std::optional<hive::Entry> due_to_a_challenge(const ReadTransaction& state, const Duel& duel) {
    const auto& [player, node, time] = duel.challenge->challenger;
    if (node != state.address()) {
        return std::nullopt;
    }
    if (const auto taken = first_acceptance(state, duel)) {
        return duel.entry("start", player, taken->value);
    }
    return std::chrono::abs(state.now - time) >= challenge_life
               ? std::optional{duel.entry("lapse", player)}
               : std::nullopt;
}

std::optional<hive::Entry> due_in_play(const ReadTransaction& state, const Duel& duel) {
    const auto clock = TurnClock::of(state, duel.id);
    if (!clock) {
        return std::nullopt;
    }
    if (const auto move = Conditions{state, duel, duel.to_move()}.answer()) {
        return duel.entry(*move);
    }
    return clock->has_run_out() ? std::optional{duel.entry("timeout", duel.to_move())}
                                : std::nullopt;
}

// The arbiter forfeits a seat whose node is silent, so one with a slow player makes itself heard.
void stay_in_touch(WriteTransaction& update) {
    constexpr store::Slot<Day> heard_on{"duels.heard"};
    if (!update.is_arbiter() && update.store.slots.get(heard_on) != utc_day(update.now)) {
        update.store.slots.set(heard_on, utc_day(update.now));
        update.store.slots.set(store::slot::sync_due, true);
    }
}

void tick_clocks(WriteTransaction& update) {
    for (auto& clock : TurnClock::all(update)) {
        const bool was_low = clock.is_low();
        clock.tick(update);
        if (clock.has_run_out() || clock.is_low() != was_low) {
            note_change(update, clock.game());
        } else if (clock.age() > std::chrono::days{2}) {
            stay_in_touch(update);
        }
    }
}

// Does all that is due in one duel, and gives it as it then stands.
std::optional<Duel> attend(WriteTransaction& update, GameId game) {
    for (;;) {
        auto duel = find_duel(update, game);
        if (!duel) {
            TurnClock::remove(update, game);
            return duel;
        }
        TurnClock::set(update, *duel);
        if (const auto due =
                (duel->line.is_waiting ? due_to_a_challenge : due_in_play)(update, *duel)) {
            post_entry(update, *due);
        } else if (duel->line.end && !duel->line.final && update.is_sole_signer()) {
            seal(update, *duel, *duel->line.end);
        } else {
            for (const auto side : {Color::White, Color::Black}) {
                Conditions{update, *duel, side}.save(update);
            }
            return duel;
        }
    }
}

// One game's end may begin another.
void attend_to_changes(WriteTransaction& update) {
    while (
        const auto game = update.store.database.first<GameId>(
            "SELECT game FROM duel_changes INDEXED BY duel_changes_to_attend WHERE NOT attended")) {
        update.store.database.run("UPDATE duel_changes SET attended = 1 WHERE game = ?", game);
        if (update.is_member()) {
            attend(update, *game);
        }
    }
}

}  // namespace

std::string_view changes_table() {
    return R"(
CREATE TABLE duel_changes (game INTEGER PRIMARY KEY, attended INTEGER NOT NULL);
CREATE INDEX duel_changes_to_attend ON duel_changes (game) WHERE NOT attended;
)";
}

void note_change(WriteTransaction& update, GameId game) {
    update.store.database.run("REPLACE INTO duel_changes VALUES (?, 0)", game);
}

std::vector<GameId> take_changes(WriteTransaction& update) {
    update.settle();
    attend_to_changes(update);
    return update.store.database.column<GameId>("DELETE FROM duel_changes RETURNING game");
}

void Duels::on_run(WriteTransaction& update) const {
    update.settle();
    tick_clocks(update);
    for (const auto game : open_here_for(update, challenge_life)) {
        note_change(update, game);
    }
    attend_to_changes(update);
}

Duel act(WriteTransaction& update, const Player& player, const hive::Entry& entry) {
    post_entry(update, entry);
    Duel duel = attend(update, GameId::parse(entry.topic).value()).value();
    count_as_told(update, duel, player);
    return duel;
}

}  // namespace chesshive::modes::duels
