// The arbiter's part in duels: it seals results, and forfeits a seat whose node has gone.
#include <fmt/core.h>

#include "modes/duels/duels.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/duels/upkeep.hpp"
#include "modes/duels/vacations.hpp"
#include "node/mail/post.hpp"

namespace chesshive::modes::duels {
namespace {

using chess::Status;
using std::chrono::days;

// Beyond the time for a move: for a node that is silent, and for one that never calls time. The
// second allows for two years' vacations, end to end.
constexpr days silence_allowed{7};
constexpr days delay_allowed{7 + 2 * vacation_days};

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
                                              Time heard_at) {
    const std::string standing =
        fmt::format("{}:{}", duel.digest, duel.line.end ? name(duel.line.end->status) : "");
    auto& tables = update.store.database;
    SilenceTimer timer;
    Time last;
    const bool is_known =
        tables
            .query("SELECT last, waited, silent FROM duel_silences WHERE game = ? AND standing = ?",
                   duel.id, standing)
            .next(last, timer.waited, timer.silent);
    if (is_known) {
        const Duration elapsed = std::clamp<Duration>(update.now - last, {}, days{1});
        timer.waited += elapsed;
        timer.silent = heard_at < std::min(last, update.now) ? timer.silent + elapsed : Duration{};
    }
    tables.run("REPLACE INTO duel_silences VALUES (?, ?, ?, ?, ?)", duel.id, standing, update.now,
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
        Duration{allowance} * (Duration{days{1}}.count()) / Duration{hours.length}.count();
    const bool is_late =
        timer.silent >= turn + silence_allowed || timer.waited >= turn + delay_allowed;
    return is_late && duel.line.seat(duel.to_move()).node != state.address()
               ? std::optional{duel.ending_on_time()}
               : std::nullopt;
}

}  // namespace

void seal(WriteTransaction& update, const Duel& duel, const hive::Ending& end) {
    SealedResult result{duel.id, order_after(last_order(update), update.now), duel.terms,
                        duel.line};
    result.line.end = end;
    result.line.ended_at = std::min(duel.line.ended_at.value_or(update.now), update.now);
    post(update, result.entry());
    update.store.database.run("DELETE FROM duel_silences WHERE game = ?", duel.id);
    update.settle();
}

// An end must stand from one advance to the next, so that moves which undo it have time to come.
void Duels::on_advance(WriteTransaction& update, std::span<const hive::Report> reports) const {
    if (is_catching_up(update, std::string{mode}, reports)) {
        return;
    }
    update.settle();
    std::map<Address, Time> heard;
    for (const auto& peer : update.store.peers.all()) {
        heard[peer.node] = peer.heard_at;
    }
    auto duels = unsealed_duels(update);
    std::ranges::stable_sort(duels, {}, [](const Duel& duel) { return duel.line.ended_at; });
    for (const Duel& duel : duels) {
        const auto timer =
            run_silence_timer(update, duel, heard[duel.line.seat(duel.to_move()).node]);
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
