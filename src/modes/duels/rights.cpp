#include "modes/duels/rights.hpp"

#include "modes/duels/blocks.hpp"
#include "modes/duels/duels.hpp"
#include "node/games/entries.hpp"
#include "node/sync/repair.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr Reason not_begun{"duel.not_begun", Obstacle::Rule};
constexpr Reason no_seat{"duel.no_seat", Obstacle::Rule};
constexpr Reason seat_elsewhere{"duel.elsewhere", Obstacle::Rule};
constexpr Reason not_their_challenge{"duel.not_your_challenge", Obstacle::Rule};
constexpr Reason for_another{"duel.for_another", Obstacle::Rule};
constexpr Reason for_a_newcomer{"duel.for_a_newcomer", Obstacle::Rule};
constexpr Reason cannot_decline{"duel.cannot_decline", Obstacle::Rule};
constexpr Reason in_a_tournament{"duel.in_a_tournament", Obstacle::Rule};
constexpr Reason old_arbiter{"duel.old_arbiter", Obstacle::Unavailable};
constexpr Reason old_node{"duel.old_node", Obstacle::Unavailable};
constexpr Reason own_turn{"duel.own_turn", Obstacle::Rule};
constexpr Reason enough_given{"duel.enough_given", Obstacle::Limit};
constexpr Reason no_rematch{"duel.no_rematch", Obstacle::Rule};

Result<Color, Refusal> seat_here(const ReadTransaction& state, const node::Game& game,
                                 const Player& player) {
    const auto side = side_of(state, game.seats, player);
    if (!side) {
        return Refusal{
            no_seat,
            {{"game", game.id}, {"white", game.seats[0].player}, {"black", game.seats[1].player}}};
    }
    if (const Address node = game.seat(*side).node; node != state.address()) {
        return Refusal{seat_elsewhere, {{"game", game.id}, {"node", node.text()}}};
    }
    return *side;
}

}  // namespace

Result<Color, Refusal> own_side(const ReadTransaction& state, const node::Game& game,
                                const Player& player) {
    if (game.is_waiting) {
        return Refusal{not_begun, {{"game", game.id}}};
    }
    return seat_here(state, game, player);
}

std::optional<Color> side_in(const ReadTransaction& state, const Duel& duel, const Player& player) {
    const auto& challenge = duel.challenge;
    const bool is_invited = challenge && challenge->invitee &&
                            identify(state, *challenge->invitee).key() == player.key();
    return is_invited ? opposite(challenge->side) : side_of(state, duel.line.seats, player);
}

Player name_to_answer_by(const Duel& duel, const Player& player) {
    const auto& invitee = duel.challenge->invitee;
    return invitee && invitee->key() == player.key() ? player
                                                     : duel.challenge->whom().value_or(player);
}

hive::Entry entry_to_decline(const ReadTransaction& state, const Duel& duel) {
    return duel.entry("decline", duel.challenge->opponent.value_or(node::the_node_itself(state)));
}

std::optional<Refusal> refusal_to_accept(const ReadTransaction& state, const Duel& duel,
                                         const Player& player) {
    const auto seat = side_in(state, duel, player);
    if (seat == duel.challenge->side) {
        return Refusal{against_oneself};
    }
    if (duel.challenge->is_invitation && !seat) {
        return Refusal{for_a_newcomer, {{"game", duel.id}}};
    }
    const Player name = name_to_answer_by(duel, player);
    if ((duel.challenge->opponent && !seat) ||
        !duel.challenge->may_be_answered_by({name, state.address()})) {
        return Refusal{for_another, {{"game", duel.id}, {"opponent", name}}};
    }
    if (const auto& challenger = duel.challenge->challenger.player;
        is_blocked_by(state, challenger, player)) {
        return Refusal{is_blocked, {{"opponent", challenger}}};
    }
    return std::nullopt;
}

bool may_accept(const ReadTransaction& state, const Duel& duel, const Player& player) {
    return duel.line.is_waiting && !refusal_to_accept(state, duel, player) &&
           !has_accepted(state, duel, player);
}

std::optional<Refusal> refusal_to_decline(const ReadTransaction& state, const Duel& duel,
                                          const Player& player) {
    if (!may_accept(state, duel, player) || !duel.challenge->whom()) {
        return Refusal{cannot_decline, {{"game", duel.id}}};
    }
    return std::nullopt;
}

std::optional<Refusal> refusal_to_withdraw(const ReadTransaction& state, const Duel& duel,
                                           const Player& player) {
    if (!duel.line.is_waiting) {
        return Refusal{node::has_begun, {{"game", duel.id}}};
    }
    if (side_of(state, duel.line.seats, player) != duel.challenge->side) {
        return Refusal{not_their_challenge, {{"game", duel.id}}};
    }
    const auto side = seat_here(state, {duel.line, duel.id}, player);
    return side ? std::nullopt : std::optional{side.error()};
}

std::optional<Refusal> refusal_of_rematch(const ReadTransaction& state, const node::Game& game,
                                          const Player& player) {
    if (!game.id.is_hashed() || !side_of(state, game.seats, player) || !game.end ||
        !game.end->verdict()) {
        return Refusal{no_rematch, {{"game", game.id}}};
    }
    return std::nullopt;
}

std::optional<Refusal> refusal_to_abort(const Duel& duel) {
    if (duel.would_be_aborted()) {
        return std::nullopt;
    }
    return Refusal{duel.line.have_both_moved() ? node::both_have_moved
                   : duel.terms.is_paired()    ? in_a_tournament
                                               : old_arbiter,
                   {{"game", duel.id}}};
}

std::optional<Refusal> refusal_to_give_time(const ReadTransaction& state, const Duel& duel,
                                            Color side) {
    const Byline& rival = duel.line.seat(opposite(side));
    const Facts facts{{"game", duel.id}, {"opponent", rival.player}, {"most", Terms::most_days}};
    if (duel.terms.is_paired() || duel.to_move() == side) {
        return Refusal{duel.terms.is_paired() ? in_a_tournament : own_turn, facts};
    }
    if (is_older(state, rival.node)) {
        return Refusal{old_node, facts};
    }
    return duel.time_given >= Duel::most_time_given ? std::optional{Refusal{enough_given, facts}}
                                                    : std::nullopt;
}

void Duels::add_actions(const GameContext& context, render::Actions& actions) const {
    const auto& [state, templates, game, viewer] = context;
    if (game.kind != this) {
        return;
    }
    const Duel duel = settled_duel(state, game.id);
    const Player player = viewer.value_or(Player{});
    if (may_accept(state, duel, player)) {
        actions.push_back({.name = "accept", .word = "ACCEPT", .endpoint = "accept", .key = 'Y'});
    }
    if (!refusal_to_decline(state, duel, player)) {
        actions.push_back(
            {.name = "decline", .word = "DECLINE", .endpoint = "decline", .key = 'Z'});
    }
    if (!refusal_to_withdraw(state, duel, player)) {
        actions.push_back({.name = "withdraw_challenge",
                           .word = "WITHDRAW",
                           .endpoint = "withdraw",
                           .key = 'Z',
                           .key_name = "withdraw"});
    }
    if (!refusal_of_rematch(state, game, player)) {
        actions.push_back(
            {.name = "rematch", .word = "REMATCH", .endpoint = "rematch", .key = 'M'});
    }
    if (const auto side = own_side(state, game, player); side && !game.end) {
        actions.insert(actions.end(),
                       {render::draw_offer(duel.offer_of(opposite(*side)).has_value()),
                        duel.would_be_aborted() ? render::calling_off() : render::resignation()});
        if (duel.offer_of(opposite(*side))) {
            actions.push_back({.name = "decline_draw",
                               .word = "DECLINE",
                               .endpoint = "decline",
                               .key = 'Z',
                               .menus = {render::concede_menu}});
        }
        if (!refusal_to_give_time(state, duel, *side)) {
            actions.push_back({.name = "extend",
                               .word = "EXTEND",
                               .endpoint = "give-time",
                               .key = 'E',
                               .menus = {render::concede_menu}});
        }
        if (duel.to_move() != *side) {
            actions.push_back({.name = "conditions",
                               .word = "IF",
                               .endpoint = "if",
                               .inputs = {"moves"},
                               .key = 'M'});
        }
    }
}

}  // namespace chesshive::modes::duels
