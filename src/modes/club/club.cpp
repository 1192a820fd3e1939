#include "modes/club/club.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/club/record.hpp"

namespace chesshive::modes {
namespace {

constexpr Reason not_yours{"club.not_yours", Obstacle::Rule};

struct Thought {
    std::string uci;
    Time asked;
};

// The person's clock stops when the bot is first asked, and not when it has answered.
Thought think(const WriteTransaction& update, const BotGame& bot_game, const chess::Game& game) {
    std::string key = fmt::format("bot {} {}", bot_game.level, bot_game.id.number);
    for (const auto move : game.moves()) {
        key += ' ' + to_uci(move);
    }
    const auto work = [bot = chess::Bot::at_level(bot_game.level).value(), game,
                       asked = update.now] {
        return to_uci(bot.answer(game)) + ' ' + format_time(asked);
    };
    const auto [uci, asked] = cut(update.node.deferred_results.result_of({key, work}), ' ');
    return {std::string{uci}, parse_time(asked).value()};
}

}  // namespace

Result<BotGame, Refusal> own_bot_game(const ReadTransaction& state, GameId game,
                                      const Player& player) {
    auto bot_game = find_bot_game(state, game);
    if (!bot_game || identify(state, bot_game->player).key() != player.key()) {
        return Refusal{not_yours, {{"game", game}}};
    }
    return *std::move(bot_game);
}

void play_turn(WriteTransaction& update, BotGame& bot_game, std::optional<chess::Move> move) {
    auto game = bot_game.replay();
    if (move) {
        game.play(*move);
    }
    const auto answer =
        hive::ending_of(game) ? std::nullopt : std::optional{think(update, bot_game, game)};
    if (move) {
        const Time moved = answer ? answer->asked : update.now;
        bot_game.plies.push_back(
            {to_uci(*move), moved, std::max(moved - bot_game.since, Duration{0})});
    }
    if (answer) {
        game.play(from_uci(game.position(), answer->uci).value());
        bot_game.plies.push_back({answer->uci, update.now});
    }
    bot_game.since = update.now;
    bot_game.end = hive::ending_of(game);
}

std::optional<hive::Line> Club::fold(const ReadTransaction& state, GameId game) const {
    const auto bot_game = find_bot_game(state, game);
    if (!bot_game) {
        return std::nullopt;
    }
    const Byline person{bot_game->player, state.address()};
    const Byline bot{{fmt::format("Bot L{}", bot_game->level), state.address()}, state.address()};
    hive::Line line{.end = bot_game->end, .final = bot_game->end.has_value()};
    line.seats =
        bot_game->side == Color::White ? std::vector{person, bot} : std::vector{bot, person};
    line.ended_at = bot_game->end ? std::optional{bot_game->since} : std::nullopt;
    const auto played = bot_game->replay();
    for (std::size_t index = 0; index < bot_game->plies.size(); ++index) {
        line.plies.push_back(
            {played.moves()[index],
             {line.seats[index % 2].player, state.address(), bot_game->plies[index].time}});
    }
    line.sealed_plies = line.length();
    return line;
}

std::optional<Refusal> Club::refusal(const ReadTransaction& state, const node::Game& game,
                                     const Player& player,
                                     const hive::Allowance& /*allowance*/) const {
    return own_bot_game(state, game.id, player) ? std::nullopt : std::optional{Refusal{not_yours}};
}

bool Club::needs_proof(const ReadTransaction& state, const node::Game& game,
                       const Player& /*player*/) const {
    return find_bot_game(state, game.id).value().is_rated;
}

std::vector<GameId> Club::take_move(WriteTransaction& update, const node::Game& game,
                                    const Actor& /*actor*/, chess::Move move) const {
    BotGame bot_game = find_bot_game(update, game.id).value();
    play_turn(update, bot_game, move);
    save(update, bot_game);
    return {};
}

std::vector<GameId> Club::in_play_for(const ReadTransaction& state, const Player& player) const {
    std::vector<GameId> games;
    for (const auto& bot_game : bot_games_in_play(state, player)) {
        games.push_back(bot_game.id);
    }
    return games;
}

Outcome Club::take_wish(WriteTransaction& update, const node::Game& game, const Player& player,
                        node::Wish wish) const {
    using chess::DrawAnswer;
    const Facts facts{{"game", game.id}};
    auto bot_game = wish == node::Wish::Withdraw ? Refusal{node::has_begun, facts}
                                                 : own_bot_game(update, game.id, player);
    if (!bot_game) {
        return bot_game.error();
    }
    if (wish == node::Wish::Abort && bot_game->has_moved()) {
        return Refusal{node::both_have_moved, facts};
    }
    const bool resigns = wish != node::Wish::Draw;
    if (const auto answer = resigns ? DrawAnswer::Accepts : answer_to_draw_offer(game.replay());
        answer != DrawAnswer::Accepts) {
        return Refusal{
            {answer == DrawAnswer::TooEarly ? "club.too_early" : "club.plays_on", Obstacle::Rule},
            facts};
    }
    bot_game->finish(resigns ? hive::Ending{chess::Status::Resignation, opposite(bot_game->side)}
                             : hive::Ending{chess::Status::DrawAgreement},
                     update.now);
    save(update, *bot_game);
    if (!bot_game->has_moved()) {
        return Success{"aborted", facts};
    }
    return Success{resigns ? "club.resigned" : "club.accepts", facts};
}

Outcome Club::annul(WriteTransaction& update, const node::Game& game) const {
    BotGame bot_game = find_bot_game(update, game.id).value();
    bot_game.finish({chess::Status::Abandoned}, bot_game.end ? bot_game.since : update.now);
    save(update, bot_game);
    return Success{"annul.done", {{"game", game.id}}};
}

void Club::add_to_json(const GameContext& context, Json& notes) const {
    if (context.game.kind != this) {
        return;
    }
    const auto& state = context.state;
    const BotGame bot_game = find_bot_game(state, context.game.id).value();
    notes["white"] = render::player_json(state.masks(), context.game.seats.front().player);
    notes["black"] = render::player_json(state.masks(), context.game.seats.back().player);
    Json& club = notes["club"] = bot_game_json(state, bot_game);
    club["clock"] = bot_game.clock.is_timed()
                        ? Json{{"base", bot_game.clock.base.count()},
                               {"increment", bot_game.clock.increment.count()},
                               {"white", bot_game.time_left(Color::White, state.now).count()},
                               {"black", bot_game.time_left(Color::Black, state.now).count()}}
                        : Json();
}

void Club::add_to_templates(const GameContext& context, Json& view) const {
    if (context.game.kind != this) {
        return;
    }
    const Json club = notes_json(context)["club"];
    if (const Json change = club.value("change", Json()); change.is_number()) {
        view["signed_change"] = fmt::format("{:+}", change.get<int>());
    }
    if (const auto& clock = club["clock"]; clock.is_object() && !context.game.end) {
        const int seconds = clock[club["color"].get<std::string>()];
        view["time_left"] = clock_text(Duration{seconds});
    }
}

void add_club(node::Modes& all) {
    all.push_back(std::make_shared<Club>());
}

}  // namespace chesshive::modes
