#include "modes/chat/chat.hpp"

#include <nlohmann/json.hpp>

#include "modes/chat/comments.hpp"

namespace chesshive::modes {
namespace {

using render::Json;
using render::View;

std::vector<Comment> chat_on(const render::Sight& sight) {
    return comments_among(sight, sight.state.store.entries.on(Chat::id, sight.game.id.text()));
}

}  // namespace

void Chat::annotate(const render::Sight& sight, Json& notes) const {
    const auto entries =
        showable(sight.state, sight.state.store.entries.on(id, sight.game.id.text()));
    for (const auto& comment : comments_among(sight, entries)) {
        notes["comments"].push_back(comment_json(comment));
    }
    // Each person's latest counts, however long ago it was.
    std::map<std::string, std::string> predictions;
    for (const auto& each : entries) {
        if (each.type == "prediction") {
            predictions[each.person] = hive::parse_color(each.value) ? each.value : "draw";
        }
    }
    if (!predictions.empty()) {
        for (const char* const verdict : {"white", "draw", "black"}) {
            notes["predictions"][verdict] = std::ranges::count_if(
                predictions, [&](const auto& each) { return each.second == verdict; });
        }
    }
}

void Chat::illustrate(const render::Sight& sight, View& view) const {
    view.set("has_orders", true);
    show_latest(view, "latest_comments", chat_on(sight));
}

void Chat::remark(const render::Sight& sight, std::vector<hive::Remark>& remarks) const {
    for (const auto& comment : chat_on(sight)) {
        remarks.push_back(as_remark(sight.templates, comment));
    }
}

void Chat::herald(const render::Sight& sight, render::Seen seen, render::Tidings& tidings) const {
    const auto entries = sight.state.store.entries.after(seen.event, id, sight.game.id.text());
    herald_comments(sight, comments_among(sight, entries), tidings);
}

}  // namespace chesshive::modes
