#include "web/api.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/notes.hpp"
#include "render/wording.hpp"

namespace chesshive::web {
namespace {

using hive::Refusal;
using node::State;
using render::Json;

constexpr int longest_list = 100;

hive::GameId game_named(const Visit& visit, const std::string& name = "game_id") {
    const auto game = hive::GameId::parse(trim(visit.text(name)));
    return game ? *game : hive::GameId{visit.number(name, 0, INT64_MAX)};
}

hive::Line line_of(const State& state, const Visit& visit, hive::GameId game) {
    auto line = find_game(state, game);
    if (!line) {
        throw Rejection{404, explain(visit.templates, line.error(), state, {game})};
    }
    return *std::move(line);
}

Json game_state(const State& state, const Visit& visit, hive::GameId game) {
    return render::annotated_json({state, visit.templates, game, line_of(state, visit, game)});
}

Response summaries(const State& state, std::span<const hive::GameId> games) {
    Json list = Json::array();
    for (const auto game : games) {
        list.push_back(render::summary_json(state.summary(game).value()));
    }
    return json_response(list);
}

Response games(const State& state, const Visit& visit) {
    const std::string status = visit.request.parameter("status").value_or("active");
    if (status != "active" && status != "completed") {
        throw Rejection{400, "status must be active or completed"};
    }
    const auto limit = visit.number("limit", 0, longest_list, 20);
    const auto offset = visit.number("offset", 0, INT32_MAX - longest_list, 0);
    const std::string kind = visit.request.parameter("kind").value_or("classic");
    if (kind != "classic" && kind != "vote") {
        throw Rejection{400, "kind must be classic or vote"};
    }
    const auto most = static_cast<int>(offset + limit);
    std::vector<hive::GameId> found;
    if (status == "active") {
        found = kind == "vote" ? state.active_in_series() : state.active();
    } else {
        found = kind == "vote" ? state.ended_in_series(most) : state.store.games.latest_ended(most);
    }
    found.resize(std::min(std::ssize(found), offset + limit));
    return summaries(state, std::span{found}.subspan(std::min(std::ssize(found), offset)));
}

Response game(const State& state, const Visit& visit) {
    const bool has_id = visit.request.parameter("id") || !visit.request.parameter("game_id");
    return json_response(game_state(state, visit, game_named(visit, has_id ? "id" : "game_id")));
}

Response move_history(const State& state, const Visit& visit) {
    return json_response(game_state(state, visit, game_named(visit))["moves"]);
}

// Unlike `game`, this has what only the visitor may see.
Response notes(const State& state, const Visit& visit) {
    const auto game = game_named(visit);
    return json_response(render::notes_json(
        {state, visit.templates, game, line_of(state, visit, game), visit.visitor}));
}

Response pgn(const State& state, const Visit& visit) {
    const auto game = game_named(visit);
    return {200,
            "text/plain; charset=utf-8",
            render::annotated_pgn({state, visit.templates, game, line_of(state, visit, game)}),
            {{"Content-Disposition",
              fmt::format("attachment; filename=\"chesshive-game-{}.pgn\"", game.text())}}};
}

Response leaderboard(const State& state, const Visit& visit) {
    const std::string type = visit.request.parameter("type").value_or("moves");
    const auto places = static_cast<int>(visit.number("limit", 0, longest_list, 10));
    const Json boards = render::leaderboards_json(state.leaderboards(places));
    const auto found = boards.find(type == "streak" ? "streaks" : type);
    if (found == boards.end()) {
        std::vector<std::string> known;
        for (const auto& board : boards.items()) {
            known.push_back(board.key());
        }
        throw Rejection{400, "type must be one of " + join(known, ", ")};
    }
    return json_response(*found);
}

Response validate_move(const State& state, const Visit& visit) {
    const node::Attempt attempt{game_named(visit), visit.text("move_notation")};
    const auto line = line_of(state, visit, attempt.game);
    const auto move = legal_move(line, attempt.typed);
    return json_response(
        {{"legal", static_cast<bool>(move)},
         {"error", move ? Json() : Json(explain(visit.templates, move.error(), state, attempt))}});
}

Json standing_json(const State& state, const hive::Player& player) {
    const auto allowance = node::allowance(state, player);
    Json object = render::career_json(
        state.store.careers.of(player.key(), utc_day(state.now)).value_or(store::Career{player}));
    object.update({{"moves_today", allowance.used},
                   {"daily_limit", allowance.limit},
                   {"moves_remaining", allowance.left()},
                   {"resets_at", format_time(allowance.resets)}});
    return object;
}

Response player_stats(const State& state, const Visit& visit) {
    const auto name = visit.request.parameter("player_name");
    const auto address = Address::parse(
        visit.request.parameter("player_node").value_or(state.node.address().text()));
    if (!address) {
        throw Rejection{400, "player_node must be an address such as 999:1/100"};
    }
    return json_response(
        standing_json(state, name ? node::make_player(*name, *address) : visit.player()));
}

Response my_games(const State& state, const Visit& visit) {
    return summaries(state, open_games(state, visit.player()));
}

// All that a page needs to know of its visitor.
Response session(const State& state, const Visit& visit) {
    Json object{{"player", nullptr}, {"open_games", Json::array()}, {"notices", Json::array()}};
    if (visit.visitor) {
        object["player"] = standing_json(state, *visit.visitor);
        object["is_vouched_for"] = !visit.request.header("x-chesshive-user").empty();
        for (const auto game : open_games(state, *visit.visitor)) {
            object["open_games"].push_back(game.number);
        }
        object["notices"] = state.store.own_moves.notices_for(*visit.visitor);
    }
    return json_response(object);
}

int status_of(const Refusal& refusal) {
    switch (refusal.kind) {
        case Refusal::Kind::NoSuchGame:
            return 404;
        case Refusal::Kind::NotAMember:
            return 503;
        case Refusal::Kind::DailyLimit:
            return 429;
        case Refusal::Kind::AwaitingResult:
        case Refusal::Kind::GameOver:
            return 409;
        case Refusal::Kind::BadMove:
            return refusal.move->kind == chess::MoveRefusal::Kind::WrongNumber ? 409 : 422;
        default:
            return 403;
    }
}

Response move(node::Update& update, const Visit& visit) {
    node::Attempt attempt{game_named(visit), visit.text("move_notation"), visit.player()};
    attempt.ply = visit.ply();
    const auto played = play_move(update, attempt);
    Json object{{"success", static_cast<bool>(played)}};
    if (played) {
        object["message"] = confirm(visit.templates, attempt.game, *played);
    } else {
        const Refusal& refusal = played.error();
        object["error"] = explain(visit.templates, refusal, update, attempt);
        object["reason"] = refusal.move ? name(refusal.move->kind) : name(refusal);
    }
    object["game_state"] =
        update.summary(attempt.game) ? game_state(update, visit, attempt.game) : Json();
    return json_response(object, played ? 200 : status_of(played.error()));
}

Response dismiss_notices(node::Update& update, const Visit& visit) {
    update.store.own_moves.take_notices(visit.player());
    return json_response({{"success", true}});
}

}  // namespace

std::string Visit::text(const std::string& name) const {
    const auto value = request.parameter(name);
    if (!value) {
        throw Rejection{400, name + " is missing"};
    }
    return *value;
}

std::int64_t Visit::number(const std::string& name, std::int64_t least, std::int64_t greatest,
                           std::optional<std::int64_t> otherwise) const {
    const auto value = otherwise && !request.parameter(name)
                           ? otherwise
                           : parse_number<std::int64_t>(trim(text(name)));
    if (value < least || value > greatest) {
        throw Rejection{
            400, fmt::format("{} must be a whole number from {} to {}", name, least, greatest)};
    }
    return *value;
}

std::optional<hive::Ply> Visit::ply() const {
    return request.parameter("ply")
               ? std::optional{static_cast<hive::Ply>(number("ply", 1, hive::limits::plies))}
               : std::nullopt;
}

const hive::Player& Visit::player() const {
    if (!visitor) {
        throw Rejection{401, "Authentication required"};
    }
    return *visitor;
}

Response json_response(const Json& value, int status) {
    return {.status = status, .body = render::json_text(value)};
}

Endpoints own_endpoints() {
    const auto cacheable = [](auto read) { return Endpoint{.read = read, .is_cacheable = true}; };
    return {{"games", cacheable(games)},
            {"game", cacheable(game)},
            {"move-history", cacheable(move_history)},
            {"pgn", cacheable(pgn)},
            {"notes", {notes}},
            {"leaderboard", {leaderboard}},
            {"validate-move", {validate_move}},
            {"player-stats", {player_stats}},
            {"my-games", {my_games}},
            {"session", {session}},
            {"move", {.write = move}},
            {"dismiss-notices", {.write = dismiss_notices}}};
}

}  // namespace chesshive::web
