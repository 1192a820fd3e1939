#include "modes/duels/sealing.hpp"

#include <fmt/core.h>

#include "hive/score.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/duels/steward.hpp"
#include "modes/duels/vacations.hpp"
#include "node/post.hpp"

namespace chesshive::modes::duels {
namespace {

using chess::Status;
using std::chrono::days;

constexpr std::string_view vigil_memo = "duel.vigil";

// Beyond the time for a move: for a node that is silent, and for one that never calls time. The
// second allows for two years' vacations, end to end.
constexpr days silence_allowed{7};
constexpr days delay_allowed{7 + 2 * vacation_days};

// How long the arbiter has seen a duel stand as it does, counting only while it was in touch.
struct Vigil {
    std::string standing;
    Time last;
    Duration waited{};
    Duration silent{};  // of that, since it heard from the node whose turn it is
};

std::vector<Duel> unsealed_duels(const node::State& state) {
    std::vector<Duel> found;
    for (const auto game :
         state.store.games.not_final(hive::GameRange::of_series(hive::GameId::hashed_series))) {
        found.push_back(find_duel(state, game).value());
    }
    return found;
}

// Nothing at the first sight of it as it stands.
std::optional<Vigil> keep_vigil(node::Update& update, const Duel& duel, Time heard_at) {
    const std::string standing =
        fmt::format("{}:{}", duel.digest, duel.line.end ? name(duel.line.end->status) : "");
    const std::string text = update.store.memos.get(vigil_memo, duel.id.text()).value_or("");
    Words words{text};
    Vigil vigil{std::string{words.word()}, words.time(), Duration{words.number()},
                Duration{words.number()}};
    const bool is_known = vigil.standing == standing;
    const Duration elapsed = std::clamp<Duration>(update.now - vigil.last, {}, days{1});
    vigil.waited = is_known ? vigil.waited + elapsed : Duration{};
    vigil.silent = is_known && heard_at < std::min(vigil.last, update.now) ? vigil.silent + elapsed
                                                                           : Duration{};
    update.store.memos.set(vigil_memo, duel.id.text(),
                           fmt::format("{} {} {} {}", standing, word_for(update.now),
                                       vigil.waited.count(), vigil.silent.count()));
    return is_known ? std::optional{vigil} : std::nullopt;
}

// A tournament must go on, so there the seat that is left wins.
hive::Ending ending_without(const Duel& duel, const std::function<bool(Address)>& is_gone) {
    const bool white_is_gone = is_gone(duel.line.seats[0].node);
    if (!duel.terms.is_paired() || white_is_gone == is_gone(duel.line.seats[1].node)) {
        return {Status::Abandoned};
    }
    return {Status::Timeout, white_is_gone ? chess::Color::Black : chess::Color::White};
}

std::optional<hive::Ending> ending_due(const node::State& state, const Duel& duel,
                                       const Vigil& vigil) {
    if (duel.line.end) {
        return duel.line.end;
    }
    if (duel.line.is_waiting) {
        return vigil.waited >= challenge_life + silence_allowed
                   ? std::optional{hive::Ending{Status::Abandoned}}
                   : std::nullopt;
    }
    const auto is_gone = [&](Address node) { return state.charter()->member(node) == nullptr; };
    if (std::ranges::any_of(duel.line.seats, is_gone, &hive::Byline::node)) {
        return ending_without(duel, is_gone);
    }
    const auto& [allowance, is_rated, tournament, hours] = duel.terms;
    const Duration turn =
        Duration{allowance} * (Duration{days{1}}.count()) / Duration{hours.length}.count();
    const bool is_late =
        vigil.silent >= turn + silence_allowed || vigil.waited >= turn + delay_allowed;
    return is_late && duel.line.seat(duel.to_move()).node != state.address()
               ? std::optional{duel.ending_on_time()}
               : std::nullopt;
}

}  // namespace

void seal(node::Update& update, const Duel& duel, const hive::Ending& end) {
    SealedResult result{duel.id, order_after(last_order(update), update.now), duel.terms,
                        duel.line};
    result.line.end = end;
    result.line.ended_at = std::min(duel.line.ended_at.value_or(update.now), update.now);
    post(update, result.entry());
    update.store.memos.remove(vigil_memo, duel.id.text());
    update.settle();
}

// An end must stand from one advance to the next, so that moves which undo it have time to come.
void seal_what_has_settled(node::Update& update) {
    update.settle();
    std::map<Address, Time> heard;
    for (const auto& peer : update.store.peers.all()) {
        heard[peer.node] = peer.heard_at;
    }
    auto duels = unsealed_duels(update);
    std::ranges::stable_sort(duels, {}, [](const Duel& duel) { return duel.line.ended_at; });
    for (const Duel& duel : duels) {
        const auto vigil = keep_vigil(update, duel, heard[duel.line.seat(duel.to_move()).node]);
        if (const auto end = vigil ? ending_due(update, duel, *vigil) : std::nullopt) {
            seal(update, duel, *end);
        }
    }
}

void seal_all_at(node::Update& update, Address member) {
    update.settle();
    const auto is_gone = [&](Address node) { return node == member; };
    for (const Duel& duel : unsealed_duels(update)) {
        if (std::ranges::any_of(duel.line.seats, is_gone, &hive::Byline::node)) {
            seal(update, duel, duel.line.end.value_or(ending_without(duel, is_gone)));
        }
    }
}

}  // namespace chesshive::modes::duels
