// What is shown of live games and of who is on now, and their one page.
#include "base/text.hpp"
#include "modes/live/callers.hpp"
#include "modes/live/clock.hpp"
#include "modes/live/live.hpp"
#include "modes/live/talk.hpp"
#include "render/json_building.hpp"
#include "site/board_view.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::live {
namespace {

// Beside the door's board. The latest remark is always whole.
constexpr std::size_t talk_columns = 30;
constexpr std::size_t talk_lines = 5;
constexpr std::size_t name_columns = 16;

std::optional<Color> viewers_side(const GameContext& context, const LiveGame& game) {
    return context.viewer ? game.side_of(context.state, *context.viewer) : std::nullopt;
}

Json color_json(std::optional<Color> side) {
    return side ? Json(name(*side)) : Json();
}

Json seat_json(const ReadTransaction& state, const LiveGame& game, Color side) {
    const auto& seat = game.seat(side);
    const auto result = game.is_rated ? result_for(game, side) : std::nullopt;
    const Json rated = result ? result_json(state, seat.player, *result) : Json::object();
    return render::merged(render::player_json(state.masks(), seat.player),
                          {{"color", name(side)},
                           {"rating", rated.value("rating", seat.rating)},
                           {"change", rated.value("change", Json())},
                           {"milliseconds", time_left(state, game, side).count()},
                           {"is_running", side == game.to_move() && is_running(state, game)}});
}

Json talk_json(const ReadTransaction& state, const LiveGame& game) {
    return render::json_list(talk_in(state, game.id), [&](const Said& said) {
        return Json{{"player_name", state.masks().name_of(game.seat(said.side).player)},
                    {"text", said.text}};
    });
}

std::string latest_talk(const Json& talk) {
    std::string shown;
    for (auto said = talk.rbegin(); said != talk.rend(); ++said) {
        const std::string speaker = (*said)["player_name"];
        const std::string more =
            wrap(std::string{cut(speaker, ' ').first} + ": " + (*said)["text"].get<std::string>(),
                 talk_columns) +
            '\n' + shown;
        if (!shown.empty() && split(trim(more), '\n').size() > talk_lines) {
            break;
        }
        shown = more;
    }
    return std::string{trim(shown)};
}

// What the board and the clocks do not show.
std::string remark_on(const GameContext& context, const LiveGame& game) {
    const auto& [state, templates, line, viewer] = context;
    if (!game.cause.empty()) {
        return templates.phrase("live.ended." + game.cause);
    }
    if (game.draw_offer) {
        return templates.phrase(
            "live.offers_a_draw",
            {{"name", state.masks().name_of(game.seat(*game.draw_offer).player)}});
    }
    return game.is_in_play() && !is_running(state, game) ? templates.phrase("live.stopped") : "";
}

render::Action on_the_game(std::string name, std::string_view word, std::string_view endpoint,
                           char key = 0) {
    return {.name = std::move(name), .word = word, .endpoint = endpoint, .key = key};
}

}  // namespace

void Live::add_to_json(const GameContext& context, Json& notes) const {
    if (context.game.kind != this) {
        return;
    }
    const auto& state = context.state;
    const LiveGame game = find_live_game(state, context.game.id).value();
    const auto own = viewers_side(context, game);
    notes["white"] = render::player_json(state.masks(), game.seat(Color::White).player);
    notes["black"] = render::player_json(state.masks(), game.seat(Color::Black).player);
    notes["live"] = {
        {"rated", game.is_rated},
        {"clock", game.clock.text()},
        {"color", color_json(own)},
        {"draw_offer", color_json(game.draw_offer)},
        {"remark", remark_on(context, game)},
        {"sides", {seat_json(state, game, Color::White), seat_json(state, game, Color::Black)}},
        {"talk", own ? talk_json(state, game) : Json::array()}};
}

void Live::add_to_templates(const GameContext& context, Json& view) const {
    if (context.game.kind != this) {
        return;
    }
    Json live = notes_json(context)["live"];
    for (Json& side : live["sides"]) {
        const Milliseconds left{side["milliseconds"].get<std::int64_t>()};
        const auto short_name =
            clamp_bytes(side["player_name"].get_ref<std::string&>(), name_columns);
        side.update({{"time_left", clock_text(std::chrono::ceil<Duration>(left))},
                     {"short_name", pad(short_name, name_columns)}});
    }
    view.update({{"clocks", std::move(live["sides"])}, {"live_talk", latest_talk(live["talk"])}});
}

void Live::add_actions(const GameContext& context, render::Actions& actions) const {
    if (context.game.kind != this) {
        return;
    }
    const LiveGame game = find_live_game(context.state, context.game.id).value();
    const auto side = viewers_side(context, game);
    if (!side) {
        return;
    }
    if (game.end) {
        actions.push_back(on_the_game("rematch", "REMATCH", "rematch"));
    } else if (game.is_waiting() && side == game.challenger) {
        actions.push_back(on_the_game("withdraw_challenge", "WITHDRAW", "withdraw", 'Z'));
        actions.back().key_name = "withdraw";
    } else if (game.is_waiting()) {
        actions.insert(actions.end(), {on_the_game("accept", "ACCEPT", "accept", 'Y'),
                                       on_the_game("decline", "DECLINE", "decline", 'Z')});
    } else if (!game.have_both_moved()) {
        actions.push_back(render::calling_off());
    } else {
        const bool is_offered_a_draw = game.draw_offer == opposite(*side);
        if (game.draw_offer != side) {
            actions.push_back(render::draw_offer(is_offered_a_draw));
        }
        if (is_offered_a_draw) {
            actions.push_back(on_the_game("decline_draw", "DECLINE", "decline", 'Z'));
        }
        actions.push_back(render::resignation());
    }
}

Json table_json(const GameContext& context) {
    const auto& game = context.game;
    const bool is_unplayed = game.end && !game.end->verdict() && game.plies.empty();
    return render::merged(
        annotated_json(context),
        {{"state", game.is_waiting || is_unplayed
                       ? context.templates.phrase(is_unplayed ? "live.unplayed" : "status.waiting")
                       : render::describe(context.templates, game.replay().position(), game.end)},
         {"actions", actions_json(context)}});
}

Json alert_json(const ReadTransaction& state, Templates& templates, const Player& player) {
    const auto game = most_pressing_for(state, player);
    if (!game) {
        return {};
    }
    const Success what{game->is_waiting() ? "live.challenged" : "live.is_on",
                       facts_of(*game, game->side_of(state, player).value())};
    return {{"game_id", game->id.text()},
            {"is_challenge", game->is_waiting()},
            {"text", formatter_for(state, templates).word(what)}};
}

// Only somebody who plays here is told who else is on.
Json lobby_json(const commands::Reply& reply) {
    const auto& state = reply.state;
    const auto& masks = state.masks();
    std::set<std::string> playing;
    Json games = Json::array();
    for (const auto& game : open_live_games(state)) {
        if (game.is_in_play()) {
            games.push_back({{"game_id", game.id.text()},
                             {"white_name", masks.name_of(game.seats[0].player)},
                             {"black_name", masks.name_of(game.seats[1].player)},
                             {"clock", game.clock.text()}});
            playing.insert({game.seats[0].player.key(), game.seats[1].player.key()});
        }
    }
    Json callers = Json::array();
    const bool is_a_player = !refusal_to_visit(state, reply.player);
    for (const auto& [player, rating] :
         is_a_player ? callers_on_now(state) : std::vector<OnNow>{}) {
        if (player.key() != reply.player.key() && !is_banned(state, player)) {
            callers.push_back(
                render::merged(render::player_json(masks, player),
                               {{"opponent", masks.covers(player) ? masks.name_of(player)
                                                                  : name_here(state, player)},
                                {"rating", rating},
                                {"is_playing", playing.contains(player.key())}}));
        }
    }
    return {{"callers", std::move(callers)},
            {"games", std::move(games)},
            {"alert", is_a_player ? alert_json(state, reply.templates, reply.player) : Json()}};
}

// Its script does the rest through the API, so the page changes only with the site's edition.
void Live::write_overview(const site::Pages& pages) const {
    if (!pages.state.is_on(name())) {
        pages.remove({"live.html"});
    } else if (!pages.store.pages.is_published(name())) {
        pages.write_page("live.html", "site/live.html",
                         site::scratch_view(pages.templates, chess::Game{}));
        pages.store.pages.record_published(name());
    }
}

}  // namespace chesshive::modes::live
