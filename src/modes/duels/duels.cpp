#include "modes/duels/duels.hpp"

#include "modes/duels/news.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/duels/sealing.hpp"
#include "modes/duels/upkeep.hpp"
#include "modes/duels/vacations.hpp"

namespace chesshive::modes::duels {
namespace {

using hive::GameId;
using hive::Obstacle;
using hive::Refusal;

constexpr const char* at_once_rule = "duels_at_once";

constexpr hive::Reason not_their_turn{"duel.not_your_turn", Obstacle::Rule};

// To agree is to offer at the same ply.
hive::Success offer_draw(node::WriteTransaction& update, const Duel& duel,
                         const hive::Player& player, chess::Color side) {
    const auto theirs = duel.offer_of(opposite(side));
    hive::Entry offer = duel.entry("draw", side);
    offer.ply = theirs.value_or(offer.ply);
    if (theirs || !duel.offer_of(side)) {
        act(update, player, offer);
    }
    return {theirs ? "duel.drawn" : "duel.offer",
            {{"game", duel.id}, {"opponent", duel.line.seat(opposite(side)).player.name}}};
}

}  // namespace

int duels_at_once(const node::ReadTransaction& state) {
    return state.rules().mode_setting(at_once_rule, 10);
}

std::vector<node::Setting> Duels::settings(node::RuleSettings& rules) {
    return {{at_once_rule, [&rules](const node::SettingValue& value) {
                 rules.modes[at_once_rule] = value.number(1, 100);
             }}};
}

std::string_view Duels::tables() const {
    static const std::string script = std::string{origin_tables()}
                                          .append(acts_table())
                                          .append(open_challenge_tables())
                                          .append(rating_tables())
                                          .append(vacation_table())
                                          .append(changes_table());
    return script;
}

void Duels::file(store::Database& tables, const store::StoredEntry& entry) const {
    file_challenge(tables, entry);
    if (const auto game = duel_of(entry)) {
        file_act(tables, *game, entry);
    }
    file_result(tables, entry);
    file_vacation(tables, entry);
}

std::vector<GameId> Duels::changed_by(const node::ReadTransaction& /*state*/,
                                      const store::StoredEntry& entry) const {
    const auto game = duel_of(entry);
    return game ? std::vector{*game} : std::vector<GameId>{};
}

std::optional<hive::Line> Duels::fold(const node::ReadTransaction& state, GameId game) const {
    auto duel = find_duel(state, game);
    return duel ? std::optional{std::move(duel->line)} : std::nullopt;
}

void Duels::after_fold(node::WriteTransaction& update, std::span<const GameId> refolded) const {
    for (const auto id : refolded) {
        if (!id.is_hashed()) {
            continue;
        }
        const auto game = update.summary(id);
        note_if_open(update.store.database, id, game);
        if (!game || !game->final || update.store.notifications.is_open(id.text())) {
            note_change(update, id);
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

void Duels::on_run(node::WriteTransaction& update) const {
    attend_to_all(update);
}

void Duels::on_advance(node::WriteTransaction& update,
                       std::span<const hive::Report> reports) const {
    if (!is_catching_up(update, std::string{mode}, reports)) {
        seal_what_has_settled(update);
    }
}

void Duels::before_expelling(node::WriteTransaction& update, Address member) const {
    seal_all_at(update, member);
}

std::optional<Refusal> Duels::refusal(const node::ReadTransaction& state, const node::Game& game,
                                      const hive::Player& player,
                                      const hive::Allowance& /*allowance*/) const {
    const auto side = own_side(state, game, player);
    if (!side) {
        return side.error();
    }
    if (game.mover_of(game.length() + 1) != *side) {
        return Refusal{not_their_turn, {{"opponent", game.seat(opposite(*side)).player.name}}};
    }
    return std::nullopt;
}

std::vector<GameId> Duels::take_move(node::WriteTransaction& update, const node::Game& game,
                                     const node::Actor& actor, chess::Move move) const {
    act(update, actor.player, find_duel(update, game.id).value().entry(move));
    return {};
}

std::vector<GameId> Duels::in_play_for(const node::ReadTransaction& state,
                                       const hive::Player& player) const {
    return state.store.games.unended_with_a_seat_for(player.key());
}

hive::Outcome Duels::take_wish(node::WriteTransaction& update, const node::Game& game,
                               const hive::Player& player, node::Wish wish) const {
    const Duel duel = settled_duel(update, game.id);
    if (wish == node::Wish::Withdraw) {
        if (auto refusal = refusal_to_withdraw(update, duel, player)) {
            return *std::move(refusal);
        }
        act(update, player, duel.entry("withdraw", duel.challenge->challenger.player));
        return hive::Success{"duel.withdrawn", {{"game", game.id}}};
    }
    const auto side = own_side(update, game, player);
    if (!side) {
        return side.error();
    }
    if (wish == node::Wish::Draw) {
        return offer_draw(update, duel, player, *side);
    }
    act(update, player, duel.entry("resign", *side));
    return hive::Success{"duel.resigned", {{"game", game.id}}};
}

void Duels::before_mail(node::WriteTransaction& update) const {
    notify_of_changes(update);
}

void Duels::add_news(const node::Follower& follower, std::vector<node::Notification>& news) const {
    if (follower.game.kind == this) {
        add_what_waits(follower, news);
    }
}

}  // namespace chesshive::modes::duels

namespace chesshive::modes {

void add_duels(node::Modes& all) {
    all.push_back(std::make_shared<duels::Duels>());
}

}  // namespace chesshive::modes
