// CREDITS, BUY and BET, and the sysop's grant.
#include <fmt/core.h>

#include "modes/credits/credits.hpp"
#include "modes/credits/grants.hpp"
#include "modes/credits/purchases.hpp"
#include "modes/credits/tariff.hpp"
#include "node/players/people.hpp"
#include "render/json_building.hpp"
#include "render/wording.hpp"

namespace chesshive::modes::credits {
namespace {

constexpr int lines_told = 15;
constexpr int lines_reported = 200;

constexpr Reason not_local{"credits.not_local"};
constexpr Reason sold_out{"credits.sold_out", Obstacle::Limit};
constexpr Reason betting_closed{"credits.closed", Obstacle::Overtaken};
constexpr Reason own_duel{"credits.own_duel", Obstacle::Rule};
constexpr Reason stake_too_high{"credits.stake", Obstacle::Limit};

constexpr std::string_view an_amount = "a whole number from 1 to 1000000";

std::optional<Amount> parse_amount(std::string_view text) {
    const auto amount = parse_number<Amount>(text);
    return amount >= 1 && amount <= greatest_amount ? amount : std::nullopt;
}

std::optional<std::string> parse_verdict(std::string_view text) {
    if (const auto side = commands::parse_side(text)) {
        return std::string{name(*side)};
    }
    return equal_ignoring_case(text, "draw") ? std::optional<std::string>{"draw"} : std::nullopt;
}

Success with_balance(const ReadTransaction& state, const Player& player, Success success) {
    success.facts.insert(
        success.facts.begin(),
        {"balance", balance_of(state.store.database, wallet_of(owner_here(state, player)))});
    return success;
}

// Of a bet, by what its pool has paid in the same statement.
std::string_view fate_of(const ReadTransaction& state, const StatementLine& line,
                         const std::vector<StatementLine>& lines) {
    const auto is_return = [&](const StatementLine& each) {
        return each.kind == "returned" && each.subject == line.subject;
    };
    if (line.kind != "bet" || !line.fault.empty() || std::ranges::any_of(lines, is_return)) {
        return "has_no_fate";
    }
    const auto id = GameId::parse(line.subject);
    const auto game = id ? state.summary(*id) : std::nullopt;
    if (!game || !game->end || std::ranges::count(unsettled_pools(state), line.subject) > 0) {
        return "is_open";
    }
    return game->end->verdict() == line.detail ? "is_won" : "is_lost";
}

struct ShowCredits : commands::Bare<ShowCredits> {
    static Json line_json(const commands::Reply& reply, const StatementLine& line,
                          const std::vector<StatementLine>& lines) {
        auto& templates = reply.templates;
        const auto game = GameId::parse(line.subject);
        const Json view{{"subject", game ? render::game_name(reply.state, templates, *game)
                                         : reply.state.title_of(line.subject)},
                        {"is_game", game.has_value()},
                        {"detail", line.detail},
                        {std::string{fate_of(reply.state, line, lines)}, true}};
        const std::string kind = is_taken_back(line) ? "taken_back" : line.kind;
        return {{"timestamp", format_time(line.time)},
                {"kind", kind},
                {"amount", line.amount},
                {"balance", line.balance},
                {"text",
                 templates.phrase("credits.line." + kind, view) +
                     (line.fault.empty() ? ""
                                         : ' ' + templates.phrase("credits.fault." + line.fault))}};
    }

    static commands::Report statement(const commands::Reply& reply, int most) {
        if (reply.player.name.empty()) {
            return Refusal{hive::refusal::no_name};
        }
        const std::string wallet = wallet_of(owner_here(reply.state, reply.player));
        const auto lines = statement_of(reply.state, wallet, most);
        const auto row = [&](const StatementLine& line) { return line_json(reply, line, lines); };
        return Json{{"balance", balance_of(reply.state.store.database, wallet)},
                    {"moves_bought_today", moves_bought(reply.state, reply.player)},
                    {"rules", tariff_json(reply.state)},
                    {"statement", render::json_list(lines, row)}};
    }

    commands::Report report(const commands::Reply& reply) const {
        return statement(reply, lines_reported);
    }

    void tell(commands::Reply& reply) const {
        auto found = statement(reply, lines_told);
        if (!found) {
            return reply.tell(found.error());
        }
        for (Json& line : (*found)["statement"]) {
            line["columns"] =
                fmt::format("{} {:>+6} {:>6}", line["timestamp"].get<std::string>().substr(0, 10),
                            line["amount"].get<Amount>(), line["balance"].get<Amount>());
        }
        reply.say_template("text/credits.txt", *found);
    }
};

struct Buy {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<Buy> read(commands::Sentence sentence) {
        const bool fits = std::ranges::count(std::array{"", "move", "a move"},
                                             ascii_lower(sentence.arguments)) > 0;
        return fits ? std::optional{Buy{}} : std::nullopt;
    }

    static Buy from(const commands::Fields& /*fields*/) { return {}; }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto& player = actor.player;
        if (auto refusal = refusal_to_act(update, player)) {
            return *std::move(refusal);
        }
        if (const int most = moves_sold_per_day.in(update); moves_bought(update, player) >= most) {
            return Refusal{sold_out,
                           {{"most", most}, {"resets", allowance(update, player).resets}}};
        }
        const int price = move_price.in(update);
        if (auto refusal = refusal_to_pay(update, player, price)) {
            return *std::move(refusal);
        }
        buy_move(update, player);
        return with_balance(
            update, player,
            {"credits.bought", {{"price", price}, {"left", allowance(update, player).left()}}});
    }
};

std::optional<Refusal> refusal_to_bet(const ReadTransaction& state, const node::Game& game,
                                      const Player& player) {
    if (side_of(state, game.seats, player)) {
        return Refusal{own_duel, {{"game", game.id}}};
    }
    if (!takes_bets(state, game.id) ||
        has_posting(state.store.database, "close:" + game.id.text())) {
        return Refusal{betting_closed, {{"game", game.id}, {"plies", plies_of_betting}}};
    }
    return std::nullopt;
}

struct Bet {
    static constexpr auto proof = commands::Proof::Always;

    // "3 WHITE 10", or "3 10 credits on white"
    static std::optional<Bet> read(commands::Sentence sentence) {
        auto said = words(sentence.arguments);
        std::erase_if(said, [](std::string_view word) {
            return std::ranges::count(std::array{"on", "a", "credit", "credits"},
                                      ascii_lower(word)) > 0;
        });
        if (said.size() < 2) {
            return std::nullopt;
        }
        if (parse_verdict(said.back())) {
            std::swap(said.back(), said.end()[-2]);
        }
        const auto verdict = parse_verdict(said.end()[-2]);
        const auto amount = parse_amount(said.back());
        const std::string game = join({said.begin(), said.end() - 2}, " ");
        sentence.arguments = game;
        const auto id = sentence.take_game();
        return verdict && amount && sentence.arguments.empty()
                   ? std::optional{Bet{id, *verdict, *amount}}
                   : std::nullopt;
    }

    static Bet from(const commands::Fields& fields) {
        return {fields.game(), fields.parsed("result", parse_verdict, "white, black or draw"),
                fields.parsed("amount", parse_amount, an_amount)};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto& player = actor.player;
        const auto game = find_game_to_act_in(update, id, player);
        if (!game) {
            return game.error();
        }
        if (auto refusal = refusal_to_bet(update, *game, player)) {
            return *std::move(refusal);
        }
        const std::string subject = game->id.text();
        if (auto refusal = refusal_to_pay(update, player, amount)) {
            return *std::move(refusal);
        }
        const Amount staked = sum_of(stakes_of(update, player, subject));
        if (const int most = greatest_stake.in(update); staked + amount > most) {
            return Refusal{stake_too_high,
                           {{"game", game->id}, {"most", most}, {"staked", staked}}};
        }
        post_own(update, {"bet", "", owner_here(update, player), amount, subject, verdict});
        return with_balance(
            update, player,
            {"credits.bet", {{"game", game->id}, {"result", verdict}, {"amount", amount}}});
    }

    std::optional<GameId> id;
    std::string verdict;
    Amount amount = 0;
};

struct Grant {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<Grant> read(commands::Sentence sentence) {
        const auto amount = parse_amount(sentence.arguments);
        return amount ? std::optional{Grant{*amount}} : std::nullopt;
    }

    static Grant from(const commands::Fields& fields) {
        return {fields.parsed("amount", parse_amount, an_amount),
                fields.optional_text("request_id")};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto& player = actor.player;
        if (auto refusal = refusal_to_act(update, player)) {
            return *std::move(refusal);
        }
        if (node::named_here(update, player.name).name != player.name) {
            return Refusal{not_local};
        }
        if (grant_once(update, player, amount, request_id)) {
            update.node.log.info(fmt::format("granted {} credits to {}", amount, player.name));
        }
        return with_balance(update, player,
                            {"credits.granted", {{"name", player}, {"amount", amount}}});
    }

    Amount amount = 0;
    std::string request_id{};  // a host has been paid for each, so it is kept for good
};

}  // namespace

void Credits::add_verbs(commands::Verbs& verbs) const {
    add_verb<ShowCredits>(verbs, {.word = "CREDITS",
                                  .name = "credits",
                                  .summary = "Show a player's balance and statement",
                                  .is_personal = true});
    add_verb<Buy>(verbs, {"BUY", "buy-move", "", "Buy a move beyond the daily limit"});
    add_verb<Bet>(verbs, {"BET",
                          "bet",
                          "GAME RESULT AMOUNT",
                          "Bet credits on white, black or draw",
                          {"game_id", "result", "amount"}});
    add_verb<Grant>(verbs, {.word = "GRANT",
                            .name = "grant",
                            .operands = "AMOUNT",
                            .summary = "Give a player credits",
                            .fields = {"amount"},
                            .is_for_sysops = true,
                            .is_for_hosts = true});
}

void Credits::add_actions(const GameContext& context, render::Actions& actions) const {
    if (!context.game.end &&
        !refusal_to_bet(context.state, context.game, context.viewer.value_or(Player{}))) {
        actions.push_back({.name = "bet",
                           .word = "BET",
                           .endpoint = "bet",
                           .inputs = {"result", "amount"},
                           .key = '$'});
    }
}

}  // namespace chesshive::modes::credits
