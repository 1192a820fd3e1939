#include "modes/duels/upkeep.hpp"

#include "modes/duels/answering.hpp"
#include "modes/duels/bbses.hpp"
#include "modes/duels/clock.hpp"
#include "modes/duels/conditions.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/news.hpp"
#include "node/games/entries.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::duels {
namespace {

// A conditional move would decline an offer of a draw that its owner has not seen, so it waits for
// them until their time is up.
std::vector<hive::Entry> due_in_play(const ReadTransaction& state, const Duel& duel) {
    const auto clock = TurnClock::of(state, duel.id);
    if (!clock) {
        return {};
    }
    const Color side = duel.to_move();
    const bool is_late = clock->has_run_out(state.now) && !standstill(state);
    const auto offer = duel.offer_of(opposite(side));
    if (offer && clock->holds_an_offer()) {
        return {duel.draw_at(*offer, side)};
    }
    if (const auto move = Conditions{state, duel, side}.answer(); move && (!offer || is_late)) {
        return entries_of_move(state, duel, *move);
    }
    return is_late ? std::vector{duel.entry("timeout", side)} : std::vector<hive::Entry>{};
}

void tell_of_a_pause(WriteTransaction& update) {
    const bool is_paused = standstill(update) == node::Standstill::Paused;
    if (!update.is_arbiter() && is_paused != has_paused(update, update.address())) {
        post_entry(update, {std::string{mode}, is_paused ? "pause" : "resume", "pause",
                            node::the_node_itself(update)});
    }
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
        if (have_deadlines_moved(update)) {
            update.store.games.mark_stale(clock.game());
        }
        if (clock.has_run_out(update.now) || clock.is_low() != was_low) {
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
        if (!duel || !duel->line.is_waiting) {
            forget_lapse(update, game);
        }
        if (!duel) {
            TurnClock::remove(update, game);
            return duel;
        }
        TurnClock::set(update, *duel);
        const auto due =
            duel->line.is_waiting ? due_to_a_challenge(update, *duel) : due_in_play(update, *duel);
        if (!due.empty()) {
            for (const auto& entry : due) {
                post_entry(update, entry);
            }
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

std::string_view upkeep_tables() {
    return R"(
CREATE TABLE duel_changes (game INTEGER PRIMARY KEY, attended INTEGER NOT NULL);
CREATE INDEX duel_changes_to_attend ON duel_changes (game) WHERE NOT attended;
CREATE TABLE duel_pauses (
    node INTEGER PRIMARY KEY, sequence INTEGER NOT NULL, is_paused INTEGER NOT NULL);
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
    tell_of_a_pause(update);
    tell_of_the_bbs(update);
    tick_clocks(update);
    attend_to(update, lapsed_challenges(update));
}

void Duels::after_ban(WriteTransaction& update) const {
    attend_to(update, open_here(update));
}

void attend_to(WriteTransaction& update, const std::vector<GameId>& games) {
    for (const auto game : games) {
        note_change(update, game);
    }
    attend_to_changes(update);
}

std::vector<hive::Entry> entries_of_move(const ReadTransaction& state, const Duel& duel,
                                         chess::Move move) {
    std::vector entries{duel.entry(move)};
    if (const auto clock = TurnClock::of(state, duel.id); clock && clock->holds_an_offer()) {
        entries.insert(entries.begin(), duel.draw_at(duel.line.length() + 1, duel.to_move()));
    }
    return entries;
}

bool has_paused(const ReadTransaction& state, Address member) {
    return state.store.database.first<bool>("SELECT is_paused FROM duel_pauses WHERE node = ?",
                                            member) == true;
}

// By its node's `sequence`, which no wrong clock sets back.
void index_pause(Database& tables, const StoredEntry& entry) {
    if (entry.player && (entry.type == "pause" || entry.type == "resume")) {
        tables.run(
            "INSERT INTO duel_pauses VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET sequence = ?2, "
            "is_paused = ?3 "
            "WHERE (?2, ?3) > (sequence, is_paused)",
            entry.node, entry.sequence, entry.type == "pause");
    }
}

Duel act(WriteTransaction& update, const Player& player, const std::vector<hive::Entry>& entries) {
    for (const auto& entry : entries) {
        post_entry(update, entry);
    }
    Duel duel = attend(update, GameId::parse(entries.back().topic).value()).value();
    tell_the_people_here(update, duel);
    count_as_told(update, duel, player);
    return duel;
}

}  // namespace chesshive::modes::duels
