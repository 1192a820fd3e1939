// The arbiter's part in duels: it seals results, and forfeits a seat whose node has gone.
#include <fmt/core.h>

#include "modes/duels/answering.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/duels/upkeep.hpp"
#include "modes/duels/vacations.hpp"
#include "node/mail/post.hpp"
#include "node/sync/catching_up.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::duels {
namespace {

using chess::Status;
using std::chrono::days;

// Beyond the time for a move: for a node that is silent, and for one that never calls time. The
// second allows for two years' vacations, end to end.
constexpr days silence_allowed{14};
constexpr days delay_allowed{7 + 2 * vacation_days};

constexpr Reason not_the_arbiter{"annul.not_arbiter", Obstacle::Unavailable};
constexpr Reason no_result{"annul.no_result", Obstacle::Overtaken};

// How long the arbiter has seen a duel stand as it does, counting only while it was in touch.
struct SilenceTimer {
    Duration waited{};
    Duration silent{};  // of that, since it heard from the node whose turn it is
};

std::vector<Duel> unsealed_duels(const ReadTransaction& state) {
    std::vector<Duel> found;
    for (const auto game :
         state.store.games.not_final(hive::GameRange::of_series(GameId::hashed_series))) {
        found.push_back(find_duel(state, game).value());
    }
    return found;
}

// Nothing at the first sight of it as it stands.
std::optional<SilenceTimer> run_silence_timer(WriteTransaction& update, const Duel& duel,
                                              bool is_heard) {
    const std::string standing =
        fmt::format("{}:{}", duel.digest, duel.line.end ? name(duel.line.end->status) : "");
    auto& tables = update.store.database;
    SilenceTimer timer;
    Duration last{};
    const Duration reading = usable_time(update);
    const bool is_known =
        tables
            .query("SELECT last, waited, silent FROM duel_silences WHERE game = ? AND standing = ?",
                   duel.id, standing)
            .next(last, timer.waited, timer.silent);
    if (is_known) {
        const Duration elapsed = std::clamp<Duration>(reading - last, {}, days{1});
        timer.waited += elapsed;
        timer.silent = is_heard ? Duration{} : timer.silent + elapsed;
    }
    tables.run("REPLACE INTO duel_silences VALUES (?, ?, ?, ?, ?)", duel.id, standing, reading,
               timer.waited, timer.silent);
    return is_known ? std::optional{timer} : std::nullopt;
}

// A tournament must go on, so there the seat that is left wins.
hive::Ending ending_without(const Duel& duel, const std::function<bool(Address)>& is_gone) {
    const bool white_is_gone = is_gone(duel.line.seats[0].node);
    if (!duel.terms.is_paired() || white_is_gone == is_gone(duel.line.seats[1].node)) {
        return {Status::Abandoned};
    }
    return {Status::Timeout, white_is_gone ? Color::Black : Color::White};
}

std::optional<hive::Ending> ending_due(const ReadTransaction& state, const Duel& duel,
                                       const SilenceTimer& timer) {
    if (duel.line.end) {
        return duel.line.end;
    }
    if (duel.line.is_waiting) {
        return timer.waited >= challenge_life + silence_allowed
                   ? std::optional{hive::Ending{Status::Abandoned}}
                   : std::nullopt;
    }
    const auto is_gone = [&](Address node) { return state.charter()->member(node) == nullptr; };
    if (std::ranges::any_of(duel.line.seats, is_gone, &Byline::node)) {
        return ending_without(duel, is_gone);
    }
    const auto& [allowance, is_rated, tournament, hours] = duel.terms;
    const Duration turn =
        Duration{allowance} * (Duration{days{1}}.count()) / Duration{hours.length}.count() +
        duel.time_given;
    const Address mover = duel.line.seat(duel.to_move()).node;
    // Two people at one node may be playing on there, however long it is cut off.
    if (mover == duel.line.seat(opposite(duel.to_move())).node) {
        const bool holds_others_up = duel.terms.is_paired() && mover != state.address() &&
                                     timer.silent >= turn + delay_allowed;
        return holds_others_up ? std::optional{hive::Ending{Status::Abandoned}} : std::nullopt;
    }
    const bool is_late =
        timer.silent >= turn + silence_allowed || timer.waited >= turn + delay_allowed;
    if (!is_late || mover == state.address()) {
        return std::nullopt;
    }
    return duel.would_be_aborted() ? hive::Ending{Status::Abandoned} : duel.ending_on_time();
}

void post_result(WriteTransaction& update, const SealedResult& result) {
    post(update, result.entry());
    update.store.database.run("DELETE FROM duel_silences WHERE game = ?", result.game);
    update.settle();
}

}  // namespace

void seal(WriteTransaction& update, const Duel& duel, const hive::Ending& end) {
    SealedResult result{duel.id, order_after(last_order(update), update.now), duel.terms,
                        duel.line};
    result.line.end = end;
    result.line.ended_at = std::min(duel.line.ended_at.value_or(update.now), update.now);
    if (end.verdict() && (!duel.line.have_both_moved() || !duel.line.end)) {
        result.terms.is_rated = false;
    }
    post_result(update, result);
}

// Of a duel's results, that with the least order counts.
Outcome Duels::annul(WriteTransaction& update, const node::Game& game) const {
    const Duel duel = find_duel(update, game.id).value();
    const Facts facts{{"game", game.id},
                      {"tournament_id", duel.terms.tournament},
                      {"arbiter", update.pin().arbiter.text()}};
    if (!update.is_arbiter()) {
        return Refusal{not_the_arbiter, facts};
    }
    auto result = result_among(update.store.entries.arbiters_on(mode, game.id.text()));
    if (!result) {
        seal(update, duel, {Status::Abandoned});
    } else if (result->line.end->verdict()) {
        --result->order;
        result->line.end = {Status::Abandoned};
        post_result(update, *result);
    } else {
        return Refusal{no_result, facts};
    }
    return Success{"annul.done", facts};
}

// An end must stand from one advance to the next, so that moves which undo it have time to come.
void Duels::on_advance(WriteTransaction& update, std::span<const hive::Report> reports) const {
    if (waits_for_entries(update, mode, reports)) {
        return;
    }
    update.settle();
    // A paused member has said why it is silent.
    constexpr store::Slot<Time> last_looked{"duels.last_advance"};
    const Time since = update.store.slots.get(last_looked).value_or(Time{});
    update.store.slots.set(last_looked, update.now);
    std::set<Address> heard;
    for (const auto& peer : update.store.peers.all()) {
        if (peer.heard_at >= std::min(since, update.now) || has_paused(update, peer.node)) {
            heard.insert(peer.node);
        }
    }
    auto duels = unsealed_duels(update);
    std::ranges::stable_sort(duels, {}, [](const Duel& duel) { return duel.line.ended_at; });
    for (const Duel& duel : duels) {
        const auto timer =
            run_silence_timer(update, duel, heard.contains(duel.line.seat(duel.to_move()).node));
        if (const auto end = timer ? ending_due(update, duel, *timer) : std::nullopt) {
            seal(update, duel, *end);
        }
    }
}

void Duels::before_expelling(WriteTransaction& update, Address member) const {
    update.settle();
    const auto is_gone = [&](Address node) { return node == member; };
    for (const Duel& duel : unsealed_duels(update)) {
        if (std::ranges::any_of(duel.line.seats, is_gone, &Byline::node)) {
            seal(update, duel, duel.line.end.value_or(ending_without(duel, is_gone)));
        }
    }
}

}  // namespace chesshive::modes::duels
