#include "modes/duels/answering.hpp"

#include "modes/duels/blocks.hpp"
#include "modes/duels/duels.hpp"
#include "node/players/people.hpp"
#include "node/sync/repair.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr std::string_view lapse_timers = "challenge";

bool ask_for_one_game(const Challenge& one, const Challenge& other) {
    return one.side != other.side && one.terms.text() == other.terms.text() &&
           one.is_for(other.challenger) && other.is_for(one.challenger);
}

// Of two such, the one with the lesser id is played. An older node does not know this, so its own
// is.
std::vector<hive::Entry> due_to_a_crossing(const ReadTransaction& state, const Duel& duel) {
    const auto& opponent = duel.challenge->whom();
    for (const auto id : opponent ? challenges_by(state, opponent->key(), duels_at_once(state))
                                  : std::vector<GameId>{}) {
        const Duel other = settled_duel(state, id);
        for (const auto& [own, theirs] : {std::pair{&duel, &other}, std::pair{&other, &duel}}) {
            const Byline& challenger = own->challenge->challenger;
            const bool gives_way =
                own->id > theirs->id || is_older(state, theirs->challenge->challenger.node);
            if (challenger.node == state.address() && gives_way &&
                ask_for_one_game(*own->challenge, *theirs->challenge) &&
                may_accept(state, *theirs, identify(state, challenger.player)) &&
                !first_acceptance(state, *own)) {
                return {own->entry("withdraw", challenger.player, std::string{crossed}),
                        theirs->entry("accept", name_to_answer_by(*theirs, challenger.player))};
            }
        }
    }
    return {};
}

}  // namespace

std::vector<hive::Entry> due_to_a_challenge(WriteTransaction& update, const Duel& duel) {
    const Byline& challenger = duel.challenge->challenger;
    const auto& opponent = duel.challenge->whom();
    if (opponent && is_blocked_by(update, *opponent, challenger.player) &&
        !has_accepted(update, duel, identify(update, *opponent)) &&
        duel.challenge->may_be_answered_by({*opponent, update.address()})) {
        return {entry_to_decline(update, duel)};
    }
    if (challenger.node == update.address()) {
        if (is_banned(update, identify(update, challenger.player))) {
            return {duel.entry("withdraw", challenger.player)};
        }
        if (const auto taken = first_acceptance(update, duel)) {
            return {duel.entry("start", challenger.player, taken->value)};
        }
        if (time_until_lapse(update, duel.id) <= Duration{0}) {
            return {duel.entry("lapse", challenger.player)};
        }
    }
    return due_to_a_crossing(update, duel);
}

Duration time_until_lapse(WriteTransaction& update, GameId game) {
    return challenge_life - run_timer(update, {lapse_timers, game.text()});
}

std::vector<GameId> lapsed_challenges(const ReadTransaction& state) {
    std::vector<GameId> games;
    for (const auto& subject : timers_past(state, lapse_timers, challenge_life)) {
        games.push_back(GameId::parse(subject).value());
    }
    return games;
}

void forget_lapse(WriteTransaction& update, GameId game) {
    stop_timer(update, {lapse_timers, game.text()});
}

}  // namespace chesshive::modes::duels
