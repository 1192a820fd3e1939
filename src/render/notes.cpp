#include "render/notes.hpp"

#include "node/announcement.hpp"
#include "node/games/pace.hpp"
#include "node/usable_time.hpp"
#include "render/game_views.hpp"
#include "render/json_building.hpp"
#include "render/presentation.hpp"

namespace chesshive::render {

Json notes_json(const GameContext& context) {
    Json notes = Json::object();
    for (const auto* const mode : presentations(context)) {
        mode->add_to_json(context, notes);
    }
    return notes;
}

Json with_notes(Json view, const GameContext& context) {
    for (const auto* const mode : presentations(context)) {
        mode->add_to_templates(context, view);
    }
    view["is_free"] = is_free(context.state, context.game);
    return merged(std::move(view), notes_json(context));
}

std::vector<hive::Remark> remarks_on(const GameContext& context) {
    std::vector<hive::Remark> remarks;
    for (const auto* const mode : presentations(context)) {
        mode->add_remarks(context, remarks);
    }
    return remarks;
}

hive::Tags tags_of(const GameContext& context) {
    hive::Tags tags;
    for (const auto* const mode : presentations(context)) {
        mode->add_tags(context, tags);
    }
    return tags;
}

Json annotated_json(const GameContext& context) {
    return game_json(context.state.masks(), context.state.summary(context.game.id).value(),
                     score(context.game), notes_json(context));
}

std::string annotated_pgn(const GameContext& context) {
    return to_pgn(context.game.id, context.state.masks().applied_to(context.game),
                  hive::Comments::PlayerAndTime, remarks_on(context), tags_of(context));
}

Json with_announcements(Json view, const ReadTransaction& state) {
    view["announcement"] = announcement(state);
    view["is_paused"] = standstill(state) == node::Standstill::Paused;
    for (const auto* const mode : presentations(state)) {
        mode->add_announcements(state, view);
    }
    return view;
}

Json modes_view(const ReadTransaction& state) {
    Json view;
    for (const auto& mode : state.settings.modes) {
        view[std::string{mode->name()}] = state.is_on(mode->name());
    }
    return view;
}

}  // namespace chesshive::render
