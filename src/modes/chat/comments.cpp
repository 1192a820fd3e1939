#include "modes/chat/comments.hpp"

#include "engine/notation.hpp"
#include "modes/chat/encrypted.hpp"
#include "modes/chat/hiding.hpp"
#include "node/games/entries.hpp"
#include "node/local_time.hpp"
#include "node/mail/codes.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

// So that no game's page or PGN grows without bound.
constexpr std::ptrdiff_t comments_kept = 200;
constexpr std::size_t comments_under_a_board = 3;
constexpr std::array comment_types{"comment", "suggestion", "prediction", "team_talk"};

constexpr Reason too_long{"chat.too_long"};
constexpr Reason too_many_comments{"chat.too_many", Obstacle::Limit};

// The types under which comments are stored.
std::vector<std::string> stored_types() {
    std::vector<std::string> types{comment_types.begin(), comment_types.end()};
    types.insert(types.end(), {encrypted_type("suggestion"), encrypted_type("team_talk")});
    return types;
}

// Whether it is kept from some of those who play, until the game ends.
bool is_private(const node::Game& game, const hive::Entry& comment) {
    return comment.type == "team_talk" || (comment.type == "suggestion" && !game.seats.empty());
}

// The players of a game with seats can read what the public can.
bool may_help_a_player(const ReadTransaction& state, const node::Game& game,
                       const std::optional<Player>& viewer) {
    return !game.seats.empty() && !game.end &&
           (!viewer || viewer->name.empty() || side_of(state, game.seats, *viewer));
}

// Nothing for one that makes no sense on this line, as when its move has been displaced.
std::optional<Comment> read_comment(const StoredEntry& entry, const chess::Game& game) {
    Comment comment{entry};
    const auto length = static_cast<Ply>(game.moves().size());
    const auto spelled = [&](Ply ply, chess::Move move) {
        const auto& before = game.position_before(ply);
        return hive::numbered(hive::next_ply(before), to_san(before, move));
    };
    if (entry.type == "suggestion" || (entry.type == "team_talk" && !entry.value.empty())) {
        const auto move = entry.ply <= length
                              ? from_uci(game.position_before(entry.ply), entry.value)
                              : std::nullopt;
        if (!move) {
            return std::nullopt;
        }
        comment.suggests = spelled(entry.ply, *move);
    } else if (entry.type == "prediction") {
        comment.predicts =
            result_token(hive::Ending{chess::Status::Resignation, hive::parse_color(entry.value)});
    } else if (entry.text.empty()) {
        return std::nullopt;
    }
    comment.ply = std::min(entry.ply, length);
    comment.follows =
        comment.ply > 0 ? spelled(comment.ply - 1, game.moves().at(comment.ply - 1)) : "";
    return comment;
}

}  // namespace

bool is_comment(const StoredEntry& entry) {
    return entry.player && std::ranges::count(comment_types, entry.type) > 0 &&
           count_characters(entry.text) <= comment_characters;
}

std::vector<StoredEntry> latest_comments(const GameContext& context, std::string_view mode) {
    const auto& entries = context.state.store.entries;
    const std::string topic = context.game.id.text();
    if (!entries.has_any_on(mode, topic)) {
        return {};
    }
    const Hidden hidden{context.state};
    const auto is_shown = [&](const StoredEntry& each) {
        return !hidden.covers(each) && is_comment(decrypted(context.state, each));
    };
    std::vector<StoredEntry> found;
    for (const auto& type : stored_types()) {
        for (auto& each : entries.latest(mode, topic, type, comments_kept, is_shown)) {
            found.push_back(decrypted(context.state, std::move(each)));
        }
    }
    std::ranges::sort(found, {}, &StoredEntry::order);
    return found;
}

std::vector<Comment> comments_among(const ReadTransaction& state, const node::Game& game,
                                    const std::optional<Player>& viewer,
                                    std::vector<StoredEntry> entries) {
    if (entries.empty()) {
        return {};
    }
    const Hidden hidden{state};
    const bool hides_suggestions = may_help_a_player(state, game, viewer);
    std::erase_if(entries, [&](const StoredEntry& each) {
        return !is_comment(each) || hidden.covers(each) ||
               (hides_suggestions && each.type == "suggestion");
    });
    const auto played = game.replay();
    std::vector<Comment> comments;
    for (const auto& entry :
         std::span{entries}.last(std::min(comments_kept, std::ssize(entries)))) {
        if (auto comment = read_comment(entry, played)) {
            comment->shown_name = state.masks().name_of(*entry.player);
            comment->text = state.masks().applied_to(entry.text);
            comments.push_back(*std::move(comment));
        }
    }
    return comments;
}

Json comment_json(const Comment& comment) {
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return render::merged({{"id", comment_id(comment)}, {"kind", comment.type}},
                          render::player_json({}, {comment.shown_name, comment.player->address}),
                          {{"timestamp", format_time(comment.time)},
                           {"team", or_null(comment.team)},
                           {"ply", comment.ply},
                           {"follows", or_null(comment.follows)},
                           {"suggests", or_null(comment.suggests)},
                           {"predicts", or_null(comment.predicts)},
                           {"text", comment.text}});
}

hive::Remark as_remark(Templates& templates, const Comment& comment) {
    return {comment.ply, templates.phrase("chat.remark", comment_json(comment)), "comment"};
}

void show_latest(Json& view, const std::string& name, const std::vector<Comment>& comments) {
    if (!comments.empty()) {
        const auto latest =
            std::span{comments}.last(std::min(comments_under_a_board, comments.size()));
        view.update({{"has_talk", true}, {name, render::json_list(latest, comment_json)}});
    }
}

void add_comments(const node::Follower& follower, std::vector<Comment> comments,
                  std::vector<node::Notification>& news) {
    std::erase_if(comments,
                  [&](const Comment& each) { return each.person == follower.player.key(); });
    for (const auto& each :
         std::span{comments}.last(std::min(comments_under_a_board, comments.size()))) {
        news.push_back({node::Urgency::News,
                        {"chat.tiding",
                         {{"game", follower.game.id},
                          {"player_name", each.shown_name},
                          {"player_node", each.player->address.text()},
                          {"team", each.team},
                          {"follows", each.follows},
                          {"suggests", each.suggests},
                          {"predicts", each.predicts},
                          {"text", each.text},
                          {"remark", hive::Phrase{"chat.remark"}}}}});
    }
}

std::optional<GameId> take_game_before_text(commands::Sentence& sentence) {
    const auto id = sentence.take_game();
    return sentence.arguments.empty() ? std::nullopt : id;
}

Outcome post_comment(WriteTransaction& update, const Player& player, const node::Game& game,
                     hive::Entry comment, Success success) {
    node::take_codes(comment.text);
    comment.text = tidy(comment.text);
    if (const auto length = count_characters(comment.text); length > comment_characters) {
        return Refusal{too_long,
                       {{"length", static_cast<int>(length)}, {"most", int{comment_characters}}}};
    }
    const auto today = node::local_day(update.settings.timezone, update.now);
    int posted = 0;
    for (const auto& type : stored_types()) {
        posted += update.store.entries.count_by(player, comment.mode, type, today.start,
                                                update.now + node::furthest_followed);
    }
    if (posted >= comments_per_day) {
        return Refusal{too_many_comments, {{"most", comments_per_day}, {"resets", today.end}}};
    }
    post_entry(update, is_private(game, comment) ? encrypted(update, comment) : comment);
    return success;
}

}  // namespace chesshive::modes
