#include "render/notes.hpp"

#include <nlohmann/json.hpp>

#include "node/games/pace.hpp"
#include "render/game_views.hpp"

namespace chesshive::render {

namespace {

std::vector<const Annotator*> annotators_of(const GameContext& context) {
    if (context.game.kind->traits().is_local) {
        const auto* const own = dynamic_cast<const Annotator*>(context.game.kind);
        return own != nullptr ? std::vector{own} : std::vector<const Annotator*>{};
    }
    return context.state.modes<Annotator>();
}

}  // namespace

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
    for (const auto* const mode : annotators_of(context)) {
        mode->annotate(context, notes);
    }
    return notes;
}

View with_notes(View view, const GameContext& context) {
    for (const auto* const mode : annotators_of(context)) {
        mode->illustrate(context, view);
    }
    view.set("is_free", is_free(context.state, context.game));
    return view_of(notes_json(context), std::move(view));
}

std::vector<hive::Remark> remarks_on(const GameContext& context) {
    std::vector<hive::Remark> remarks;
    for (const auto* const mode : annotators_of(context)) {
        mode->remark(context, remarks);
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
    for (const auto* const mode : state.modes<Crier>()) {
        mode->announce(state, view);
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
