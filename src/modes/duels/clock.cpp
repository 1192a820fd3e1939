#include "modes/duels/clock.hpp"

#include "modes/duels/vacations.hpp"
#include "node/sync/spans.hpp"
#include "node/sync/upkeep.hpp"

namespace chesshive::modes::duels {
namespace {

// A node that runs once a day is within this. A longer gap is a leap: the node was down, its clock
// is wrong, or a backup has been restored.
constexpr Duration longest_step = std::chrono::hours{25};
// A longer leap is taken for a wrong clock, whatever others say.
constexpr Duration longest_leap = std::chrono::days{90};

// Mail from another time, around a leap, shows a clock that is wrong or a node that was down.
bool is_out_of_step(const ReadTransaction& state, Duration gap) {
    return gap > longest_step && state.store.slots.get(store::slot::untimely_mail_heard) >=
                                     state.now - gap - longest_step;
}

// Whether another node has since agreed on the time, and on the duels' entries.
bool is_confirmed(const ReadTransaction& state, Time leapt_at) {
    return std::ranges::any_of(state.store.peers.all(), [&](const store::Peer& peer) {
        return peer.reported_at >= leapt_at &&
               std::chrono::abs(peer.clock_lead) <= 2 * node::tick_interval &&
               agrees_on(state, state.store.peers.report(peer.node).value().report,
                         std::string{mode});
    });
}

}  // namespace

std::optional<TurnClock> TurnClock::of(const ReadTransaction& state, GameId game) {
    TurnClock clock;
    if (!state.store.database.query("SELECT * FROM duel_clocks WHERE game = ?", game)
             .next(clock.game_, clock.digest_, clock.seat_.player, clock.seat_.node,
                   clock.ticked_at_, clock.spent_, clock.age_, clock.doubtful_, clock.leapt_at_,
                   clock.allowance_, clock.is_paired_, clock.hours_.start, clock.hours_.length)) {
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
        digest_, seat_.player.name, seat_.player.address, seat_.node, ticked_at_, spent_, age_,
        doubtful_, leapt_at_, allowance_, is_paired_, hours_.start, hours_.length);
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
        remove(update, duel.id);
    } else if (const auto old = of(update, duel.id); !old || old->digest_ != duel.digest) {
        TurnClock clock;
        clock.game_ = duel.id;
        clock.digest_ = duel.digest;
        clock.seat_ = duel.line.seat(duel.to_move());
        clock.ticked_at_ = update.now;
        clock.allowance_ = duel.terms.allowance;
        clock.is_paired_ = duel.terms.is_paired();
        clock.hours_ = duel.terms.hours;
        clock.save(update);
    }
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

void TurnClock::tick(WriteTransaction& update) {
    // Nobody could move while duels were off, nor in the time that a restored backup has lost.
    if (const auto resumed = update.store.slots.get(store::slot::resumed);
        resumed > ticked_at_ && resumed <= update.now) {
        ticked_at_ = *resumed;
    }
    const Duration gap = update.now - ticked_at_;
    if (gap < Duration{0} || is_out_of_step(update, gap)) {
        doubtful_ = {};
    } else if (gap <= (update.is_sole_signer() ? longest_leap : longest_step)) {
        spent_ += running_between(update, ticked_at_, update.now);
    } else if (gap <= longest_leap) {
        doubtful_ += running_between(update, ticked_at_, update.now);
        leapt_at_ = update.now;
    }
    age_ += std::max(gap, Duration{0});
    ticked_at_ = update.now;
    settle_doubt(update);
    save(update);
}

// A leap is charged only if it is confirmed within a day.
void TurnClock::settle_doubt(const ReadTransaction& state) {
    if (doubtful_ == Duration{0}) {
        return;
    }
    if (state.store.slots.get(store::slot::untimely_mail_heard) >= leapt_at_ ||
        state.now - leapt_at_ > longest_step) {
        doubtful_ = {};
    } else if (is_confirmed(state, leapt_at_)) {
        spent_ += std::exchange(doubtful_, {});
    }
}

bool TurnClock::is_low() const {
    return allowance_ - spent_ <= std::min<Duration>(allowance_ / 3, std::chrono::days{1});
}

Time TurnClock::deadline(const ReadTransaction& state) const {
    const Duration left = std::max(allowance_ - spent_, Duration{0});
    const Time from = std::max(ticked_at_, stop_.ends);
    if (is_paired_) {
        return hours_.after(from, left);
    }
    const auto back = end_of_vacation(state, state.person_of(seat_), seat_.node);
    return std::max(from, back.value_or(from)) + left;
}

}  // namespace chesshive::modes::duels
