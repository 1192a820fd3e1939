#include "render/actions.hpp"

#include "base/text.hpp"
#include "node/players/people.hpp"
#include "render/json_building.hpp"
#include "render/phrases.hpp"
#include "render/presentation.hpp"

namespace chesshive::render {
namespace {

void add_those_of(const node::Mode& mode, const GameContext& context, std::optional<Color> seat,
                  Actions& actions) {
    Actions added;
    if (mode.presentation() != nullptr) {
        mode.presentation()->add_actions(context, added);
    }
    for (auto& action : added) {
        action.mode = mode.name();
        action.has_panel = mode.presentation()->has_panel();
        action.seat = seat;
        actions.push_back(std::move(action));
    }
}

}  // namespace

std::string Action::command(GameId game) const {
    return std::string{
        trim(std::string{word} + ' ' + game.text() + ' ' + ascii_upper(choice.second))};
}

Action draw_offer(bool is_an_answer) {
    return {.name = is_an_answer ? "accept_draw" : "offer",
            .word = "DRAW",
            .endpoint = "draw",
            .key = 'D',
            .key_name = "offer",
            .menus = {concede_menu}};
}

Action calling_off() {
    return {.name = "abort",
            .word = "ABORT",
            .endpoint = "abort",
            .key = 'A',
            .menus = {concede_menu},
            .asks_first = true};
}

Action resignation() {
    return {.name = "give_up",
            .word = "RESIGN",
            .endpoint = "resign",
            .key = 'R',
            .menus = {concede_menu},
            .asks_first = true};
}

// Somebody who only watches is offered what anyone is, and is then told why they may not.
Actions actions_of(const GameContext& context) {
    const auto& [state, templates, game, viewer] = context;
    const auto* const own = state.mode_of(*game.kind);
    const GameContext seen{state, templates, game,
                           viewer && !viewer->name.empty() ? viewer : std::nullopt};
    Actions actions;
    for (const auto* const mode : modes_in(context)) {
        add_those_of(*mode, seen, std::nullopt, actions);
    }
    for (const auto side : {Color::White, Color::Black}) {
        if (!viewer && !game.seats.empty() && !game.seat(side).player.name.empty()) {
            add_those_of(*own, {state, templates, game, identify(state, game.seat(side).player)},
                         side, actions);
        }
    }
    return actions;
}

std::string question_of(const GameContext& context, const Action& action) {
    const auto& [state, templates, game, viewer] = context;
    if (!action.asks_first) {
        return "";
    }
    Json view{{"game", game.id.brief()}};
    if (const auto side = viewer ? side_of(state, game.seats, *viewer) : action.seat) {
        view.update({{"side", side_name(templates, *side)},
                     {"opponent", state.masks().name_of(game.seat(opposite(*side)).player)}});
    }
    return templates.phrase("confirm." + action.name, view);
}

Json action_json(const GameContext& context, const Action& action) {
    Json fields{{"game_id", context.game.id.text()}};
    if (const auto& [field, value] = action.choice; !field.empty()) {
        fields[std::string{field}] = value;
    }
    return {{"name", action.name},
            {"label",
             context.templates.phrase(
                 "action." + (action.label.empty() ? action.name : std::string{action.label}))},
            {"question", question_of(context, action)},
            {"mode", action.mode},
            {"has_panel", action.has_panel},
            {"seat", action.seat ? Json(name(*action.seat)) : Json()},
            {"command", action.command(context.game.id)},
            {"endpoint", action.endpoint},
            {"fields", std::move(fields)},
            {"inputs", action.inputs}};
}

Json actions_json(const GameContext& context) {
    return json_list(actions_of(context), std::bind_front(action_json, context));
}

}  // namespace chesshive::render
