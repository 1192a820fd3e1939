#include "render/notes.hpp"

#include <nlohmann/json.hpp>

#include "node/games/pace.hpp"
#include "render/game_views.hpp"
#include "render/presentation.hpp"

namespace chesshive::render {

View view_of(const Json& object, View view) {
    for (const auto& [name, value] : object.items()) {
        if (value.is_object()) {
            view.set(name, view_of(value));
        } else if (value.is_array()) {
            view.set(name, views_of(value, [](const Json& item) {
                         return item.is_object() ? view_of(item) : View{};
                     }));
        } else if (!value.is_string()) {
            view.set(name, value.is_null() || value == false ? "" : value.dump());
        } else if (name == "timestamp" || name.ends_with("_at")) {
            view.set(name, time_view(parse_time(value.get<std::string>()).value()));
        } else {
            view.set(name, value.get<std::string>());
        }
    }
    return view;
}

Json notes_json(const GameContext& context) {
    Json notes = Json::object();
    for (const auto* const mode : presentations(context)) {
        mode->add_to_json(context, notes);
    }
    return notes;
}

View with_notes(View view, const GameContext& context) {
    for (const auto* const mode : presentations(context)) {
        mode->add_to_templates(context, view);
    }
    view.set("is_free", is_free(context.state, context.game));
    return view_of(notes_json(context), std::move(view));
}

std::vector<hive::Remark> remarks_on(const GameContext& context) {
    std::vector<hive::Remark> remarks;
    for (const auto* const mode : presentations(context)) {
        mode->add_remarks(context, remarks);
    }
    return remarks;
}

Json annotated_json(const GameContext& context) {
    return game_json(context.state.summary(context.game.id).value(), score(context.game),
                     notes_json(context));
}

std::string annotated_pgn(const GameContext& context) {
    return to_pgn(context.game.id, context.game, hive::Comments::PlayerAndTime,
                  remarks_on(context));
}

View with_announcements(View view, const node::ReadTransaction& state) {
    for (const auto* const mode : presentations(state)) {
        mode->add_announcements(state, view);
    }
    return view;
}

View modes_view(const node::ReadTransaction& state) {
    View view;
    for (const auto& mode : state.settings.modes) {
        view.set(std::string{mode->name()}, state.is_on(mode->name()));
    }
    return view;
}

}  // namespace chesshive::render
