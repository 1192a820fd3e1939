#include "modes/duels/clock.hpp"

#include "modes/duels/vacations.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::duels {

std::optional<TurnClock> TurnClock::of(const ReadTransaction& state, GameId game) {
    TurnClock clock;
    if (!state.store.database.query("SELECT * FROM duel_clocks WHERE game = ?", game)
             .next(clock.game_, clock.digest_, clock.seat_.player, clock.seat_.node, clock.ticked_,
                   clock.spent_, clock.age_, clock.allowance_, clock.is_paired_, clock.hours_.start,
                   clock.hours_.length, clock.warned_, clock.holds_an_offer_)) {
        return std::nullopt;
    }
    // One that has not begun comes of a clock that was ahead.
    if (const auto stop = state.store.holds.stop_in(game); stop && stop->began <= state.now) {
        const auto summary = state.summary(game);
        clock.stop_ = summary && stop->ply == summary->plies + 1 ? *stop : store::ClockStop{};
    }
    return clock;
}

void TurnClock::save(WriteTransaction& update) const {
    update.store.database.run(
        "REPLACE INTO duel_clocks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game_,
        digest_, seat_.player.name, seat_.player.address, seat_.node, ticked_, spent_, age_,
        allowance_, is_paired_, hours_.start, hours_.length, warned_, holds_an_offer_);
}

std::vector<TurnClock> TurnClock::all(const ReadTransaction& state) {
    std::vector<TurnClock> clocks;
    for (const auto game : state.store.database.column<GameId>("SELECT game FROM duel_clocks")) {
        clocks.push_back(of(state, game).value());
    }
    return clocks;
}

void TurnClock::remove(WriteTransaction& update, GameId game) {
    update.store.database.run("DELETE FROM duel_clocks WHERE game = ?", game);
}

void TurnClock::set(WriteTransaction& update, const Duel& duel) {
    if (!duel.is_in_play() || duel.line.seat(duel.to_move()).node != update.address()) {
        return remove(update, duel.id);
    }
    TurnClock clock = of(update, duel.id).value_or(TurnClock{});
    if (clock.digest_ != duel.digest) {
        clock = {};
        clock.game_ = duel.id;
        clock.digest_ = duel.digest;
        clock.seat_ = duel.line.seat(duel.to_move());
        clock.ticked_ = usable_time(update);
        clock.is_paired_ = duel.terms.is_paired();
        clock.hours_ = duel.terms.hours;
    }
    clock.allowance_ = duel.terms.allowance + duel.time_given;
    clock.save(update);
}

void TurnClock::hold_an_offer(WriteTransaction& update, bool holds) {
    holds_an_offer_ = holds;
    save(update);
}

Duration TurnClock::notice() const {
    return std::min<Duration>(allowance_ / 3, std::chrono::days{1});
}

Duration TurnClock::playing_time(const ReadTransaction& state, Time from, Time to) const {
    return is_paired_
               ? hours_.within(from, to)
               : to - from - Vacations{state, state.person_of(seat_), seat_.node}.within(from, to);
}

Duration TurnClock::running_between(const ReadTransaction& state, Time from, Time to) const {
    const auto [stopped, restarted] = stop_.within(from, to);
    return playing_time(state, from, to) -
           (stopped < restarted ? playing_time(state, stopped, restarted) : Duration{0});
}

// Nothing is charged for the runs in which duels were off. Until the warning has left the node,
// most of the time that it promises is kept back.
void TurnClock::tick(WriteTransaction& update) {
    const Duration reading = usable_time(update);
    const auto step = std::clamp(reading - ticked_, Duration{0}, last_step(update));
    spent_ += running_between(update, update.now - step, update.now);
    age_ += step;
    ticked_ = reading;
    if (!is_low()) {
        warned_.reset();
    } else if (!warned_ || !has_mail_left(update, *warned_)) {
        warned_ = warned_.value_or(reading);
        spent_ = std::min(spent_, allowance_ - notice() * 3 / 4);
    }
    save(update);
}

Time TurnClock::deadline(const ReadTransaction& state) const {
    const Duration left = std::max(allowance_ - spent_, Duration{0});
    const auto uncharged =
        std::clamp(usable_time(state) - ticked_, Duration{0}, longest_step(state));
    const Time from = std::max(state.now - uncharged, stop_.ends);
    if (is_paired_) {
        return hours_.after(from, left);
    }
    const auto back = end_of_vacation(state, state.person_of(seat_), seat_.node);
    return std::max(from, back.value_or(from)) + left;
}

}  // namespace chesshive::modes::duels
