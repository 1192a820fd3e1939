#include "modes/chat/chat.hpp"

#include <nlohmann/json.hpp>

#include "modes/chat/comments.hpp"
#include "modes/chat/encrypted.hpp"
#include "modes/chat/predictions.hpp"
#include "modes/chat/talk_keys.hpp"

namespace chesshive::modes {
namespace {

using render::Json;
using render::View;

std::vector<Comment> chat_on(const render::Sight& sight) {
    return comments_among(sight, latest_comments(sight, Chat::id));
}

}  // namespace

std::string_view Chat::tables() const {
    static const std::string both = std::string{prediction_tables()}.append(talk_key_tables());
    return both;
}

void Chat::file(store::Database& tables, const store::Filed& entry) const {
    file_prediction(tables, entry);
    file_talk_keys(tables, entry);
}

void Chat::conclude(node::Update& update, std::span<const hive::GameId> /*refolded*/) const {
    open_talk_keys(update, id);
}

void Chat::keep_up(node::Update& update) const {
    hand_on_talk_keys(update, std::string{id});
}

void Chat::annotate(const render::Sight& sight, Json& notes) const {
    for (const auto& comment : chat_on(sight)) {
        notes["comments"].push_back(comment_json(comment));
    }
    if (auto counts = count_predictions(sight.state, sight.game.id); !counts.empty()) {
        for (const char* const verdict : {"white", "draw", "black"}) {
            notes["predictions"][verdict] = counts[verdict];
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
    const auto entries = readable_after(sight.state, seen.event, id, sight.game.id.text());
    herald_comments(sight, comments_among(sight, entries), tidings);
}

}  // namespace chesshive::modes
