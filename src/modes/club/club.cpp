#include "modes/club/club.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/club/record.hpp"

namespace chesshive::modes {
namespace {

using chess::Color;
using hive::GameId;
using render::Json;

constexpr hive::Reason not_yours{"club.not_yours", hive::Obstacle::Rule};

struct Thought {
    std::string uci;
    Time asked;
};

// The person's clock stops when the bot is first asked, and not when it has answered.
Thought think(const node::Update& update, const Bout& bout, const chess::Game& game) {
    std::string key = fmt::format("bot {} {}", bout.level, bout.id.number);
    for (const auto move : game.moves()) {
        key += ' ' + to_uci(move);
    }
    const auto work = [bot = chess::Bot::at_level(bout.level).value(), game, asked = update.now] {
        return to_uci(bot.answer(game)) + ' ' + format_time(asked);
    };
    const auto [uci, asked] = cut(update.node.errands.result_of({key, work}), ' ');
    return {std::string{uci}, parse_time(asked).value()};
}

}  // namespace

Result<Bout, hive::Refusal> own_bout(const node::State& state, GameId game,
                                     const hive::Player& player) {
    auto bout = find_bout(state, game);
    if (!bout || identify(state, bout->player).key() != player.key()) {
        return hive::Refusal{not_yours, {{"game", game}}};
    }
    return *std::move(bout);
}

void play_turn(node::Update& update, Bout& bout, std::optional<chess::Move> move) {
    auto game = bout.replay();
    if (move) {
        game.play(*move);
    }
    const auto answer =
        hive::ending_of(game) ? std::nullopt : std::optional{think(update, bout, game)};
    if (move) {
        const Time moved = answer ? answer->asked : update.now;
        bout.plies.push_back({to_uci(*move), moved, std::max(moved - bout.since, Duration{0})});
    }
    if (answer) {
        game.play(from_uci(game.position(), answer->uci).value());
        bout.plies.push_back({answer->uci, update.now});
    }
    bout.since = update.now;
    bout.end = hive::ending_of(game);
}

std::optional<hive::Line> Club::fold(const node::State& state, GameId game) const {
    const auto bout = find_bout(state, game);
    if (!bout) {
        return std::nullopt;
    }
    const hive::Byline person{bout->player, state.address()};
    const hive::Byline bot{{fmt::format("Bot L{}", bout->level), state.address()}, state.address()};
    hive::Line line{.end = bout->end, .final = bout->end.has_value()};
    line.seats = bout->side == Color::White ? std::vector{person, bot} : std::vector{bot, person};
    line.ended_at = bout->end ? std::optional{bout->since} : std::nullopt;
    const auto played = bout->replay();
    for (std::size_t index = 0; index < bout->plies.size(); ++index) {
        line.plies.push_back(
            {played.moves()[index],
             {line.seats[index % 2].player, state.address(), bout->plies[index].time}});
    }
    line.sealed_plies = line.length();
    return line;
}

std::optional<hive::Refusal> Club::bar(const node::State& state, const node::Game& game,
                                       const hive::Player& player,
                                       const hive::Allowance& /*allowance*/) const {
    return own_bout(state, game.id, player) ? std::nullopt
                                            : std::optional{hive::Refusal{not_yours}};
}

bool Club::needs_proof(const node::State& state, const node::Game& game,
                       const hive::Player& /*player*/) const {
    return find_bout(state, game.id).value().is_rated;
}

std::vector<GameId> Club::take_move(node::Update& update, const node::Game& game,
                                    const node::Actor& /*actor*/, chess::Move move) const {
    Bout bout = find_bout(update, game.id).value();
    play_turn(update, bout, move);
    save(update, bout);
    return {};
}

std::vector<GameId> Club::in_play_for(const node::State& state, const hive::Player& player) const {
    std::vector<GameId> games;
    for (const auto& bout : bouts_in_play(state, player)) {
        games.push_back(bout.id);
    }
    return games;
}

hive::Outcome Club::resign(node::Update& update, const node::Game& game,
                           const hive::Player& player) const {
    auto bout = own_bout(update, game.id, player);
    if (!bout) {
        return bout.error();
    }
    bout->finish({chess::Status::Resignation, opposite(bout->side)}, update.now);
    save(update, *bout);
    return hive::Deed{"club.resigned", {{"game", game.id}}};
}

hive::Outcome Club::offer_draw(node::Update& update, const node::Game& game,
                               const hive::Player& player) const {
    using chess::DrawAnswer;
    auto bout = own_bout(update, game.id, player);
    if (!bout) {
        return bout.error();
    }
    const hive::Facts facts{{"game", game.id}};
    if (const auto answer = answer_to_draw_offer(game.replay()); answer != DrawAnswer::Accepts) {
        return hive::Refusal{{answer == DrawAnswer::TooEarly ? "club.too_early" : "club.plays_on",
                              hive::Obstacle::Rule},
                             facts};
    }
    bout->finish({chess::Status::DrawAgreement}, update.now);
    save(update, *bout);
    return hive::Deed{"club.accepts", facts};
}

void Club::annotate(const render::Sight& sight, Json& notes) const {
    if (sight.game.kind != this) {
        return;
    }
    const auto& state = sight.state;
    const Bout bout = find_bout(state, sight.game.id).value();
    notes["white"] = render::player_json(sight.game.seats.front().player);
    notes["black"] = render::player_json(sight.game.seats.back().player);
    Json& club = notes["club"] = bout_json(state, bout);
    club["clock"] = bout.clock.is_timed()
                        ? Json{{"base", bout.clock.base.count()},
                               {"increment", bout.clock.increment.count()},
                               {"white", bout.time_left(Color::White, state.now).count()},
                               {"black", bout.time_left(Color::Black, state.now).count()}}
                        : Json();
}

void Club::illustrate(const render::Sight& sight, render::View& view) const {
    if (sight.game.kind != this) {
        return;
    }
    const Json club = notes_json(sight)["club"];
    if (const Json change = club.value("change", Json()); change.is_number()) {
        view.set("signed_change", fmt::format("{:+}", change.get<int>()));
    }
    if (const auto& clock = club["clock"]; clock.is_object() && !sight.game.end) {
        const int seconds = clock[club["color"].get<std::string>()];
        view.set("time_left", fmt::format("{}:{:02}", seconds / 60, seconds % 60));
    }
}

}  // namespace chesshive::modes
