#include "web/api.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/claims.hpp"
#include "commands/inbox.hpp"
#include "node/games/pace.hpp"
#include "node/games/play.hpp"
#include "node/players/accounts.hpp"
#include "node/players/sign_in.hpp"
#include "render/actions.hpp"
#include "render/notifications.hpp"
#include "web/receipts.hpp"

namespace chesshive::web {
namespace {

constexpr int longest_list = 100;

node::Game game_or_reject(const ReadTransaction& state, const Visit& visit, GameId id) {
    auto game = find_game(state, id);
    if (!game) {
        throw Rejection{404, visit.word(state, game.error())};
    }
    return *std::move(game);
}

std::vector<const node::Kind*> kinds_asked_for(const ReadTransaction& state, const Visit& visit) {
    const auto kinds = kinds_named(state, visit.request.parameter("kind").value_or("classic"));
    if (!kinds) {
        throw Rejection{400, kinds.error().message};
    }
    return *kinds;
}

Response games(const ReadTransaction& state, const Visit& visit) {
    const std::string status = visit.request.parameter("status").value_or("active");
    if (status != "active" && status != "completed") {
        throw Rejection{400, "status must be active or completed"};
    }
    const auto limit = visit.number("limit", 0, longest_list, 20);
    const auto offset = visit.number("offset", 0, INT32_MAX - longest_list, 0);
    const auto most = static_cast<int>(offset + limit);
    std::vector<GameId> found;
    if (status == "completed" && visit.request.parameter("kind") == "all") {
        found = state.store.games.latest_ended(most);
    } else {
        for (const auto* const kind : kinds_asked_for(state, visit)) {
            std::ranges::copy(status == "active"
                                  ? state.in_play(*kind)
                                  : state.store.games.highest_ended(most, kind->range()),
                              std::back_inserter(found));
        }
    }
    found.resize(std::min<std::size_t>(found.size(), most));
    found.erase(found.begin(), found.begin() + std::min<std::int64_t>(std::ssize(found), offset));
    return json_response(render::summaries_json(state, found));
}

Response game(const ReadTransaction& state, const Visit& visit) {
    return json_response(game_state(state, visit, visit.game("id")));
}

Response move_history(const ReadTransaction& state, const Visit& visit) {
    return json_response(game_state(state, visit, visit.game())["moves"]);
}

// Unlike `game`, this has what only the visitor may see.
Response notes(const ReadTransaction& state, const Visit& visit) {
    const auto game = game_or_reject(state, visit, visit.game());
    const GameContext context{state, visit.templates, game, visit.visitor.player};
    Json object = notes_json(context);
    object["actions"] = actions_json(context);
    if (const auto& player = visit.visitor.player; player && !game.end) {
        const auto refusal = refusal_of_turn(state, game, *player);
        object["bar"] = refusal ? Json(visit.word(state, *refusal)) : Json();
    }
    return json_response(object);
}

Response pgn(const ReadTransaction& state, const Visit& visit) {
    const auto game = game_or_reject(state, visit, visit.game());
    return {200,
            "text/plain; charset=utf-8",
            render::annotated_pgn({state, visit.templates, game}),
            {{"Content-Disposition",
              fmt::format("attachment; filename=\"chesshive-game-{}.pgn\"", game.id.text())}}};
}

Response leaderboard(const ReadTransaction& state, const Visit& visit) {
    const std::string type = visit.request.parameter("type").value_or("moves");
    const auto places = static_cast<int>(visit.number("limit", 0, longest_list, 10));
    const Json boards = render::leaderboards_json(state.masks(), state.leaderboards(places));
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

Response validate_move(const ReadTransaction& state, const Visit& visit) {
    const auto id = visit.game();
    const std::string typed = visit.text("move_notation");
    const auto move = legal_move(game_or_reject(state, visit, id), typed);
    return json_response(
        {{"legal", static_cast<bool>(move)},
         {"error", move ? Json() : Json(visit.word(state, about_game(state, id, move.error())))}});
}

Json standing_json(const ReadTransaction& state, const Player& player) {
    const auto allowance = node::allowance(state, player);
    Json object = render::career_json(
        state.masks(),
        state.store.careers.of(player.key(), utc_day(state.now)).value_or(store::Career{player}));
    object.update({{"moves_today", allowance.used},
                   {"daily_limit", allowance.limit},
                   {"moves_remaining", allowance.left()},
                   {"resets_at", format_time(allowance.resets)}});
    return object;
}

Response player_stats(const ReadTransaction& state, const Visit& visit) {
    const auto name = visit.request.parameter("player_name");
    const auto address = Address::parse(
        visit.request.parameter("player_node").value_or(bbs_address(state.settings).text()));
    if (!address) {
        throw Rejection{400, "player_node must be an address such as 999:1/100"};
    }
    return json_response(standing_json(
        state, name ? look_up(state, node::make_player(*name, *address)) : visit.player()));
}

// Programs get these in the order in which they are given, and not the furthest first.
std::vector<GameId> open_in_order(const ReadTransaction& state, std::vector<GameId> games,
                                  const Player& player) {
    const auto open = open_among(state, games, player);
    std::erase_if(games, [&](GameId id) { return std::ranges::count(open, id) == 0; });
    return games;
}

Response my_games(const ReadTransaction& state, const Visit& visit) {
    std::vector<GameId> found;
    for (const auto* const kind : kinds_asked_for(state, visit)) {
        std::ranges::copy(state.in_play(*kind), std::back_inserter(found));
    }
    return json_response(
        render::summaries_json(state, open_in_order(state, found, visit.player())));
}

// All that a page needs to know of its visitor.
Response session(const ReadTransaction& state, const Visit& visit) {
    Json object{{"player", nullptr}, {"open_games", Json::array()}, {"playable", Json::array()},
                {"lead", nullptr},   {"notices", Json::array()},    {"robot", nullptr}};
    if (const auto& settings = state.settings; settings.is_on_a_network()) {
        object["robot"] = node::describe({settings.robot, settings.links.self});
    }
    if (const auto& account = visit.visitor.account) {
        object["unproved_names"] = commands::list_unproved_names(state, visit.templates, *account);
    }
    if (const auto& player = visit.visitor.player) {
        object["player"] = standing_json(state, *player);
        object["is_vouched_for"] = visit.visitor.is_vouched_for();
        auto open = open_in_order(state, in_play_for(state, *player), *player);
        object["lead"] =
            open.empty() ? Json() : render::id_json(furthest_first(state, open).front());
        object["playable"] = render::ids_json(open);
        std::erase_if(open, std::not_fn(&GameId::is_classic));
        object["open_games"] = render::ids_json(open);
        object["inbox"] =
            commands::inbox_json({state, visit.templates, *player, render::Medium::Page});
        object["username"] = name_here(state, *player);
        object["has_password"] = has_password(state, *player);
        object["needs_old_password"] = needs_old_password(state, visit);
        for (const auto& notice : state.store.notifications.due(*player, store::Channel::Answer)) {
            object["notices"].push_back(visit.word(state, notice.what));
        }
    }
    return json_response(object);
}

// A page has shown these items of the inbox's news, or a game that has this many plies. It tells
// nobody else anything, so no page is written again.
Response seen(WriteTransaction& update, const Visit& visit) {
    if (const auto ids = visit.request.parameter("news")) {
        const auto listed = words(*ids);
        render::mark_seen(update, visit.templates, visit.player(),
                          render::NewsIds(listed.begin(), listed.end()));
    } else if (const auto game = game_or_reject(update, visit, visit.game());
               visit.ply(0).value_or(game.length()) == game.length()) {
        render::mark_seen(update, visit.player(), game.id);
    }
    note_call(update, visit.player());
    Response response = json_response({{"success", true}});
    response.is_local = true;
    return response;
}

// A page says so from time to time, for as long as somebody is looking at it.
Response attend(WriteTransaction& update, const Visit& visit) {
    update.confine_to({});
    for (const auto* const mode : update.modes()) {
        mode->attend(update, node::Attendance::Continues, visit.player());
    }
    Response response = json_response({{"success", true}});
    response.is_local = true;
    return response;
}

Response dismiss_notices(WriteTransaction& update, const Visit& visit) {
    auto& notifications = update.store.notifications;
    const auto text = visit.request.parameter("text");
    for (const auto& notice : notifications.due(visit.player(), store::Channel::Answer)) {
        if (!text || text == visit.word(update, notice.what)) {
            notifications.mark_shown(notice, store::Channel::Answer);
        }
    }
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

std::optional<Ply> Visit::ply(Ply least) const {
    return request.parameter("ply")
               ? std::optional{static_cast<Ply>(number("ply", least, hive::limits::plies))}
               : std::nullopt;
}

GameId Visit::game(const std::string& name) const {
    const auto id = GameId::parse(trim(text(name)));
    return id ? *id : GameId{number(name, 0, INT64_MAX)};
}

std::string Visit::word(const ReadTransaction& state, const Outcome& outcome) const {
    return formatter_for(state, templates, render::Medium::Page).word(outcome);
}

const Player& Visit::player() const {
    if (!visitor.player) {
        throw visitor.account
            ? Rejection{403, templates.phrase("web.only_watching"), "only_watching"}
            : Rejection{401, "Authentication required"};
    }
    return *visitor.player;
}

std::string Visit::poster() const {
    const auto& account = visitor.account;
    return account && !visitor.player ? account->alias.key() + '\n' + account->real.key()
                                      : player().key();
}

bool needs_old_password(const ReadTransaction& state, const Visit& visit) {
    const bool is_fresh = !visit.visitor.is_vouched_for() &&
                          is_fresh_session(state, visit.request.cookie(session_cookie));
    return has_password(state, visit.player()) && !is_fresh;
}

Json game_state(const ReadTransaction& state, const Visit& visit, GameId id) {
    return render::annotated_json({state, visit.templates, game_or_reject(state, visit, id)});
}

void add_body_to_query(Request& request) {
    const auto body =
        nlohmann::json::parse(request.body.empty() ? "{}" : request.body, nullptr, false);
    if (!body.is_object()) {
        throw Rejection{400, "the body must be a JSON object"};
    }
    for (const auto& [name, value] : body.items()) {
        if (value.is_string() || value.is_number() || value.is_boolean()) {
            request.query[name] = value.is_string() ? value.get<std::string>() : value.dump();
        }
    }
}

Response json_response(const Json& value, int status) {
    return {.status = status, .body = render::json_text(value)};
}

Endpoints endpoints_for(const node::Settings& settings) {
    Endpoints all{{"games", {games}},
                  {"game", {game}},
                  {"move-history", {move_history}},
                  {"pgn", {pgn}},
                  {"notes", {notes}},
                  {"leaderboard", {leaderboard}},
                  {"validate-move", {validate_move}},
                  {"player-stats", {player_stats}},
                  {"my-games", {my_games}},
                  {"session", {session}},
                  {"seen", {.write = seen}},
                  {"receipt", {.write = post_receipt}},
                  {"attend", {.write = attend}},
                  {"dismiss-notices", {.write = dismiss_notices}}};
    all.merge(command_endpoints(settings));
    return all;
}

}  // namespace chesshive::web
