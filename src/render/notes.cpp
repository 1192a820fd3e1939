#include "render/notes.hpp"

#include <nlohmann/json.hpp>

#include "node/pace.hpp"
#include "render/game_views.hpp"

namespace chesshive::render {

namespace {

std::vector<const Annotator*> annotators_of(const Sight& sight) {
    if (sight.game.kind->traits().is_local) {
        const auto* const own = dynamic_cast<const Annotator*>(sight.game.kind);
        return own != nullptr ? std::vector{own} : std::vector<const Annotator*>{};
    }
    return sight.state.modes<Annotator>();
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

Json notes_json(const Sight& sight) {
    Json notes = Json::object();
    for (const auto* const mode : annotators_of(sight)) {
        mode->annotate(sight, notes);
    }
    return notes;
}

View with_notes(View view, const Sight& sight) {
    for (const auto* const mode : annotators_of(sight)) {
        mode->illustrate(sight, view);
    }
    view.set("is_free", is_free(sight.state, sight.game));
    return view_of(notes_json(sight), std::move(view));
}

std::vector<hive::Remark> remarks_on(const Sight& sight) {
    std::vector<hive::Remark> remarks;
    for (const auto* const mode : annotators_of(sight)) {
        mode->remark(sight, remarks);
    }
    return remarks;
}

Json annotated_json(const Sight& sight) {
    return game_json(sight.state.summary(sight.game.id).value(), score(sight.game),
                     notes_json(sight));
}

std::string annotated_pgn(const Sight& sight) {
    return to_pgn(sight.game.id, sight.game, hive::Comments::PlayerAndTime, remarks_on(sight));
}

View with_announcements(View view, const node::State& state) {
    for (const auto* const mode : state.modes<Crier>()) {
        mode->announce(state, view);
    }
    return view;
}

View modes_view(const node::State& state) {
    View view;
    for (const auto& mode : state.settings.modes) {
        view.set(std::string{mode->name()}, state.is_on(mode->name()));
    }
    return view;
}

}  // namespace chesshive::render
