// What waits for a person in their duels, and what they wait for.
#include "node/inbox.hpp"

#include "modes/duels/acts.hpp"
#include "modes/duels/answering.hpp"
#include "modes/duels/blocks.hpp"
#include "modes/duels/clock.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/news.hpp"
#include "modes/duels/open_challenges.hpp"
#include "modes/duels/rights.hpp"

namespace chesshive::modes::duels {
namespace {

// Anyone may challenge them, so that list needs a limit. DUELS has the rest.
constexpr int challenges_in_an_inbox = 30;

void add_challenge(const ReadTransaction& state, const Duel& duel, const Player& player,
                   node::Inbox& inbox) {
    const auto& challenge = *duel.challenge;
    const Color side = side_in(state, duel, player).value_or(opposite(challenge.side));
    auto facts = facts_of(duel, side);
    if (side == challenge.side || has_accepted(state, duel, player)) {
        inbox.pending.push_back(
            {side == challenge.side ? "own_challenge" : "acceptance", duel.id, std::move(facts)});
    } else if (may_accept(state, duel, player) &&
               !is_blocked_by(state, player, challenge.challenger.player)) {
        facts.push_back({"is_rematch", is_a_rematch(state, duel, player)});
        inbox.waiting.push_back(
            {"challenge", duel.id, std::move(facts), lapse_of(challenge), true, "ACCEPT"});
    }
}

void add_game(const ReadTransaction& state, const Duel& duel, const Player& player,
              node::Inbox& inbox) {
    const auto side = own_side(state, {duel.line, duel.id}, player);
    if (side && *side != duel.to_move()) {
        inbox.pending.push_back({"their_move", duel.id, facts_of(duel, *side)});
    } else if (side) {
        const auto clock = TurnClock::of(state, duel.id);
        inbox.waiting.push_back(
            {duel.offer_of(opposite(*side)) ? "draw_offer" : "move", duel.id, facts_of(duel, *side),
             clock ? clock->deadline(state) : state.now + duel.terms.allowance});
    }
}

}  // namespace

void Duels::add_to_inbox(const ReadTransaction& state, const Player& player,
                         node::Inbox& inbox) const {
    auto games = unended_duels_of(state, player);
    for (const auto accepted : challenges_accepted_by(state, player.key())) {
        if (std::ranges::count(games, accepted) == 0) {
            games.push_back(accepted);
        }
    }
    int challenges = 0;
    for (const auto id : games) {
        if (!is_open_challenge(state, id)) {
            add_game(state, settled_duel(state, id), player, inbox);
        } else if (++challenges <= challenges_in_an_inbox) {
            add_challenge(state, settled_duel(state, id), player, inbox);
        }
    }
    for (const auto id : unrated_duels_of(state, player)) {
        const Duel duel = settled_duel(state, id);
        inbox.pending.push_back(
            {"unrated", id, facts_of(duel, side_in(state, duel, player).value())});
    }
}

}  // namespace chesshive::modes::duels
