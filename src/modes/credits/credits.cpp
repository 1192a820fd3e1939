#include "modes/credits/credits.hpp"

#include <fmt/core.h>

#include "modes/credits/grants.hpp"
#include "modes/credits/purchases.hpp"
#include "modes/credits/tariff.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::credits {
namespace {

constexpr int places_shown = 50;

// Names that have been joined may each have had a wallet.
void merge_wallets(WriteTransaction& update) {
    for (const auto& person : take_strays(update)) {
        const auto names = update.store.people.names_of(person);
        for (const auto& other : names) {
            const auto old = owner_here(update, other);
            const auto owner = owner_here(update, names.front());
            if (wallet_of(old) != wallet_of(owner) &&
                balance_of(update.store.database, wallet_of(old)) > 0) {
                post_own(update, {.kind = "merge", .owner = owner, .subject = word_for(old)});
            }
        }
    }
}

}  // namespace

Json tariff_json(const ReadTransaction& state) {
    Json object;
    for (const auto& rule : tariff) {
        object[rule.name] = rule.in(state);
    }
    return object;
}

std::vector<node::Setting> Credits::settings(node::RuleSettings& rules) {
    std::vector<node::Setting> all;
    all.reserve(tariff.size());
    for (const auto& rule : tariff) {
        all.push_back({rule.name, [&rules, rule](const node::SettingValue& value) {
                           rules.modes[rule.name] = value.number(rule.least, greatest_rule);
                       }});
    }
    return all;
}

void Credits::after_fold(WriteTransaction& update, std::span<const GameId> refolded) const {
    update_books(update);
    note_moves_used(update, refolded);
}

std::optional<Refusal> Credits::refusal_for_side(const ReadTransaction& state,
                                                 const node::Game& game, const Player& player,
                                                 Color side) const {
    for (const auto& [owner, verdict, amount] : stakes_of(state, player, game.id.text())) {
        if (game.seats.empty() && verdict != chess::name(side)) {
            return Refusal{{"credits.has_bet", Obstacle::Rule}, {{"side", side}}};
        }
    }
    return std::nullopt;
}

bool Credits::has_stakes(const ReadTransaction& state, GameId game) const {
    return staked_in(state.store.database, game.text()) > 0;
}

int Credits::extra_moves(const ReadTransaction& state, const Player& player) const {
    return moves_bought(state, player);
}

void Credits::on_run(WriteTransaction& update) const {
    refund_moves(update);
    merge_wallets(update);
    correct_repeated_grants(update);
}

void Credits::rank(const ReadTransaction& state, int places, store::Leaderboards& to) const {
    to.of_modes[std::string{mode}] = richest(state, places);
}

// The odds are what one credit would bring back, were the pool settled as it stands.
void Credits::add_to_json(const GameContext& context, Json& notes) const {
    const auto& tables = context.state.store.database;
    const Amount pool = staked_in(tables, context.game.id.text());
    const bool is_open = !context.game.end && takes_bets(context.state, context.game.id);
    if (pool == 0 && !is_open) {
        return;
    }
    Json& bets = notes["bets"] = {{"open", is_open},
                                  {"has_stakes", pool > 0},
                                  {"pool", pool},
                                  {"greatest_stake", greatest_stake.in(context.state)}};
    const auto own = context.viewer && !context.viewer->name.empty()
                         ? stakes_of(context.state, *context.viewer, context.game.id.text())
                         : std::vector<Stake>{};
    for (const auto& stake : own) {
        Json& sum = bets["own_stakes"][stake.verdict];
        sum = stake.amount + (sum.is_null() ? 0 : sum.get<Amount>());
    }
    for (const char* const verdict : {"white", "draw", "black"}) {
        const Amount amount = staked_in(tables, context.game.id.text(), verdict);
        const Amount hundredths = amount > 0 ? 100 * pool / amount : 0;
        bets["verdicts"].push_back(
            {{"verdict", verdict},
             {"staked", amount},
             {"odds", amount > 0 ? Json(fmt::format("{}.{:02}", hundredths / 100, hundredths % 100))
                                 : Json()}});
    }
}

void Credits::write_overview(const site::Pages& pages) const {
    if (!pages.state.is_on(mode)) {
        return pages.remove({"credits.html"});
    }
    const auto place = [&](const store::Standing& each) {
        return render::merged(render::player_json(pages.state.masks(), each.player),
                              {{"balance", each.score}});
    };
    pages.write_page(
        "credits.html", "site/credits.html",
        render::merged(
            tariff_json(pages.state),
            {{"rewarded_per_day", rewarded_per_day},
             {"richest", render::json_list(richest(pages.state, places_shown), place)}}));
}

}  // namespace chesshive::modes::credits

namespace chesshive::modes {

void add_credits(node::Modes& all) {
    all.push_back(std::make_shared<credits::Credits>());
}

}  // namespace chesshive::modes
