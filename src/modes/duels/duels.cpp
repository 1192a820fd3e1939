#include "modes/duels/duels.hpp"

#include "modes/duels/bbses.hpp"
#include "modes/duels/clock.hpp"
#include "modes/duels/invitations.hpp"
#include "modes/duels/news.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/duels/upkeep.hpp"
#include "modes/duels/vacations.hpp"
#include "node/sync/catching_up.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr const char* at_once_rule = "duels_at_once";

// By whose opponents' names a player may still speak of them.
constexpr int results_remembered = 10;

constexpr Reason just_declined{"duel.just_declined", Obstacle::Rule};
constexpr Reason catching_up{"duel.catching_up", Obstacle::Limit};
constexpr Reason not_their_turn{"duel.not_your_turn", Obstacle::Rule};

// An offer on one's own turn waits for the move, so that no move can cross its acceptance.
Outcome offer_draw(WriteTransaction& update, Duel duel, const Player& player, Color side) {
    const Facts facts{{"game", duel.id}, {"opponent", duel.line.seat(opposite(side)).player}};
    const auto theirs = duel.offer_of(opposite(side));
    if (!theirs && duel.to_move() == side) {
        TurnClock::set(update, duel);
        TurnClock::of(update, duel.id).value().hold_an_offer(update, true);
        return Success{"duel.offer_waits", facts};
    }
    if (duel.to_move() != side && duel.was_offer_declined(side)) {
        return Refusal{just_declined, facts};
    }
    if (!duel.offer_of(side)) {
        duel = act(update, player, {duel.draw_at(theirs.value_or(duel.line.length()), side)});
    }
    if (!duel.line.end) {
        return Success{"duel.offer", facts};
    }
    return Success{duel.line.end->verdict() ? "duel.drawn" : "aborted", facts};
}

}  // namespace

std::vector<GameId> unended_duels_of(const ReadTransaction& state, const Player& player) {
    auto games = invitations_to(state, player);
    std::ranges::copy(state.store.games.unended_with_a_seat_for(player.key()),
                      std::back_inserter(games));
    return games;
}

std::vector<GameId> unrated_duels_of(const ReadTransaction& state, const Player& player) {
    auto games = state.store.games.unsealed_endings_of(player.key());
    std::erase_if(games, [&](GameId game) { return !settled_duel(state, game).awaits_rating(); });
    return games;
}

int duels_at_once(const ReadTransaction& state) {
    return state.rules().mode_setting(at_once_rule, 10);
}

std::vector<node::Setting> Duels::settings(node::RuleSettings& rules) {
    return {{at_once_rule, [&rules](const node::SettingValue& value) {
                 rules.modes[at_once_rule] = value.number(1, 100);
             }}};
}

void Duels::add_rules(hive::Rules& rules, Address arbiter) const {
    rules.modes[fair_results_rule] = mark_of(arbiter);
}

std::string_view Duels::tables() const {
    static const std::string script = std::string{origin_tables()}
                                          .append(acts_table())
                                          .append(open_challenge_tables())
                                          .append(invitation_tables())
                                          .append(bbs_table())
                                          .append(rating_tables())
                                          .append(vacation_table())
                                          .append(upkeep_tables());
    return script;
}

void Duels::index_entry(Database& tables, const StoredEntry& entry) const {
    index_challenge(tables, entry);
    if (const auto game = duel_of(entry)) {
        index_act(tables, *game, entry);
    }
    index_result(tables, entry);
    index_vacation(tables, entry);
    index_pause(tables, entry);
    index_invitation(tables, entry);
    index_bbs(tables, entry);
}

std::vector<GameId> Duels::changed_by(const ReadTransaction& /*state*/,
                                      const StoredEntry& entry) const {
    const auto game = duel_of(entry);
    return game ? std::vector{*game} : std::vector<GameId>{};
}

std::optional<hive::Line> Duels::fold(const ReadTransaction& state, GameId game) const {
    auto duel = find_duel(state, game);
    return duel ? std::optional{std::move(duel->line)} : std::nullopt;
}

void Duels::after_fold(WriteTransaction& update, std::span<const GameId> refolded) const {
    open_invitations(update);
    for (const auto id : refolded) {
        if (!id.is_hashed()) {
            continue;
        }
        const auto game = update.summary(id);
        note_if_open(update.store.database, id, game);
        if (!game || !game->final || update.store.notifications.is_open(id.text())) {
            note_change(update, id);
        }
        if (game && game->final && !game->end->verdict()) {
            tell_if_annulled(update, id);
        }
    }
    // The page of a duel in play shows who is away.
    for (const auto& person : take_vacationers(update.store.database)) {
        for (const auto id : update.store.games.unended_with_a_seat_for(person)) {
            if (!is_open_challenge(update, id)) {
                update.store.games.mark_stale(id);
            }
        }
    }
    update_ratings(update);
}

std::optional<Refusal> Duels::refusal(const ReadTransaction& state, const node::Game& game,
                                      const Player& player,
                                      const hive::Allowance& /*allowance*/) const {
    const auto side = own_side(state, game, player);
    if (!side) {
        return side.error();
    }
    if (game.mover_of(game.length() + 1) != *side) {
        return Refusal{not_their_turn, {{"opponent", game.seat(opposite(*side)).player}}};
    }
    return std::nullopt;
}

std::vector<GameId> Duels::take_move(WriteTransaction& update, const node::Game& game,
                                     const Actor& actor, chess::Move move) const {
    act(update, actor.player, entries_of_move(update, find_duel(update, game.id).value(), move));
    return {};
}

std::vector<GameId> Duels::in_play_for(const ReadTransaction& state, const Player& player) const {
    return unended_duels_of(state, player);
}

std::vector<GameId> Duels::lately_ended_for(const ReadTransaction& state,
                                            const Player& player) const {
    auto games = state.store.games.unsealed_endings_of(player.key());
    for (const auto& score : latest_scores(state, player.key(), results_remembered)) {
        games.push_back(score.game);
    }
    return games;
}

bool Duels::is_draw_offered_to(const ReadTransaction& state, GameId game,
                               const Player& player) const {
    const Duel duel = settled_duel(state, game);
    const auto side = own_side(state, {duel.line, game}, player);
    return side && duel.offer_of(opposite(*side));
}

Outcome Duels::take_wish(WriteTransaction& update, const node::Game& game, const Player& player,
                         node::Wish wish) const {
    const Duel duel = settled_duel(update, game.id);
    if (auto clock = TurnClock::of(update, game.id);
        wish == node::Wish::Withdraw && clock && clock->holds_an_offer() &&
        side_of(update, game.seats, player) == duel.to_move()) {
        clock->hold_an_offer(update, false);
        return Success{"duel.offer_withdrawn", {{"game", game.id}}};
    }
    if (wish == node::Wish::Withdraw || (wish == node::Wish::Abort && game.is_waiting)) {
        if (auto refusal = refusal_to_withdraw(update, duel, player)) {
            return *std::move(refusal);
        }
        act(update, player, {duel.entry("withdraw", duel.challenge->challenger.player)});
        return Success{"duel.withdrawn", {{"game", game.id}}};
    }
    const auto side = own_side(update, game, player);
    if (!side) {
        return side.error();
    }
    if (wish == node::Wish::Draw) {
        return offer_draw(update, duel, player, *side);
    }
    if (auto refusal = wish == node::Wish::Abort ? refusal_to_abort(duel) : std::nullopt) {
        return *std::move(refusal);
    }
    // The moves that a restored node lacks would make a resignation of it.
    if (duel.would_be_aborted() && is_catching_up(update)) {
        return Refusal{catching_up, {{"game", game.id}}};
    }
    act(update, player, {duel.entry("resign", *side)});
    return Success{duel.would_be_aborted() ? "aborted" : "duel.resigned",
                   {{"game", game.id}, {"opponent", game.seat(opposite(*side)).player}}};
}

}  // namespace chesshive::modes::duels

namespace chesshive::modes {

void add_duels(node::Modes& all) {
    all.push_back(std::make_shared<duels::Duels>());
}

}  // namespace chesshive::modes
