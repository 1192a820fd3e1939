#include "modes/chat/chat.hpp"

#include <nlohmann/json.hpp>

#include "modes/chat/comments.hpp"
#include "modes/chat/encrypted.hpp"
#include "modes/chat/predictions.hpp"
#include "modes/chat/talk_keys.hpp"

namespace chesshive::modes {
namespace {

std::vector<Comment> chat_on(const GameContext& context) {
    return comments_among(context.state, context.game, context.viewer,
                          latest_comments(context, Chat::id));
}

}  // namespace

std::string_view Chat::tables() const {
    static const std::string both = std::string{prediction_tables()}.append(talk_key_tables());
    return both;
}

void Chat::index_entry(Database& tables, const StoredEntry& entry) const {
    index_prediction(tables, entry);
    index_talk_keys(tables, entry);
}

void Chat::after_fold(WriteTransaction& update, std::span<const GameId> /*refolded*/) const {
    open_talk_keys(update, id);
}

void Chat::on_run(WriteTransaction& update) const {
    hand_on_talk_keys(update, std::string{id});
}

void Chat::add_to_json(const GameContext& context, Json& notes) const {
    for (const auto& comment : chat_on(context)) {
        notes["comments"].push_back(comment_json(comment));
    }
    if (auto counts = count_predictions(context.state, context.game.id); !counts.empty()) {
        for (const char* const verdict : {"white", "draw", "black"}) {
            notes["predictions"][verdict] = counts[verdict];
        }
    }
}

void Chat::add_to_templates(const GameContext& context, Json& view) const {
    view["has_orders"] = true;
    const auto comments = chat_on(context);
    show_latest(view, "latest_comments", comments);
    // For the mail of a move: what another has said since the viewer's own last move.
    if (!comments.empty() && context.viewer && !comments.back().text.empty() &&
        comments.back().person != context.viewer->key() &&
        comments.back().ply + 1 >= context.game.length()) {
        view["last_comment"] = comment_json(comments.back());
    }
}

void Chat::add_remarks(const GameContext& context, std::vector<hive::Remark>& remarks) const {
    for (const auto& comment : chat_on(context)) {
        remarks.push_back(as_remark(context.templates, comment));
    }
}

void Chat::add_news(const node::Follower& follower, std::vector<node::Notification>& news) const {
    const auto& [state, game, player, seen_event, seen_plies] = follower;
    const auto entries = readable_after(state, seen_event, id, game.id.text());
    add_comments(follower, comments_among(state, game, player, entries), news);
}

void Chat::add_tools(std::vector<commands::Tool>& tools) const {
    std::ranges::move(hiding_tools(), std::back_inserter(tools));
}

void add_chat(node::Modes& all) {
    all.push_back(std::make_shared<Chat>());
}

}  // namespace chesshive::modes
