#include "modes/chat/comments.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "node/entries.hpp"
#include "node/local_time.hpp"

namespace chesshive::modes {
namespace {

using render::Json;
using render::View;

constexpr std::string_view hidden_kind = "hidden";
constexpr std::ptrdiff_t id_bytes = 4;
// So that no game's page or PGN grows without bound.
constexpr std::ptrdiff_t comments_kept = 200;
constexpr std::size_t comments_under_a_board = 3;
constexpr std::array comment_types{"comment", "suggestion", "prediction", "team_talk"};

std::string id_of(const store::Filed& entry) {
    return hive::to_hex(entry.id.raw().substr(0, id_bytes));
}

// Nothing for one that makes no sense on this line, as when its move has been displaced.
std::optional<Comment> read_comment(const store::Filed& entry, const chess::Game& game) {
    Comment comment{entry};
    const auto length = static_cast<hive::Ply>(game.moves().size());
    const auto spelled = [&](hive::Ply ply, chess::Move move) {
        return hive::numbered(ply + 1, to_san(game.position_before(ply), move));
    };
    if (entry.type == "suggestion") {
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

std::vector<Comment> comments_on(const render::Sight& sight, std::string_view mode) {
    auto& store = sight.state.store;
    auto entries = store.entries.on(mode, sight.game.text());
    std::erase_if(entries, [&](const store::Filed& each) {
        return !each.player || std::ranges::count(comment_types, each.type) == 0 ||
               count_characters(each.text) > comment_characters ||
               store.memos.get(hidden_kind, id_of(each)) ||
               store.memos.get(hidden_kind, each.player->key());
    });
    if (entries.empty()) {
        return {};
    }
    const auto game = sight.line.replay();
    std::vector<Comment> comments;
    for (const auto& entry :
         std::span{entries}.last(std::min(comments_kept, std::ssize(entries)))) {
        if (auto comment = read_comment(entry, game)) {
            comments.push_back(*std::move(comment));
        }
    }
    return comments;
}

Json comment_json(const Comment& comment) {
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json object{{"id", id_of(comment)}, {"kind", comment.type}};
    object.update(render::player_json(*comment.player));
    object.update({{"timestamp", format_time(comment.time)},
                   {"team", or_null(comment.team)},
                   {"ply", comment.ply},
                   {"follows", or_null(comment.follows)},
                   {"suggests", or_null(comment.suggests)},
                   {"predicts", or_null(comment.predicts)},
                   {"text", comment.text}});
    return object;
}

hive::Remark as_remark(render::Templates& templates, const Comment& comment) {
    return {comment.ply, templates.phrase("chat.remark", render::view_of(comment_json(comment))),
            "comment"};
}

void show_latest(View& view, const std::string& name, const std::vector<Comment>& comments) {
    if (!comments.empty()) {
        const auto latest =
            std::span{comments}.last(std::min(comments_under_a_board, comments.size()));
        view.set("has_talk", true).set(name, render::views_of(latest, [](const Comment& each) {
                                           return render::view_of(comment_json(each));
                                       }));
    }
}

bool is_game_and_text(std::string_view arguments) {
    return robot::take_game(arguments) && !arguments.empty();
}

bool post_comment(robot::Conversation& talk, const hive::Entry& comment) {
    const auto& zone = talk.update.node.settings.timezone;
    const auto today = node::local_day(zone, talk.update.now);
    int posted = 0;
    for (const char* const type : comment_types) {
        posted += talk.update.store.entries.count_by(talk.player(), comment.mode, type, today.start,
                                                     today.end);
    }
    if (const auto length = count_characters(comment.text); length > comment_characters) {
        talk.refuse_with("chat.too_long",
                         View{}.set("length", length).set("most", comment_characters));
    } else if (posted >= comments_per_day) {
        talk.refuse_with("chat.too_many", View{}
                                              .set("most", comments_per_day)
                                              .set("resets", node::format_local(zone, today.end)));
    } else {
        post_entry(talk.update, comment);
        return true;
    }
    return false;
}

std::optional<std::string> parse_comment_id(std::string_view text) {
    const bool is_id = std::ssize(text) == 2 * id_bytes && parse_number<std::uint32_t>(text, 16);
    return is_id ? std::optional{ascii_lower(text)} : std::nullopt;
}

bool hide(node::Update& update, const std::string& target) {
    if (parse_comment_id(target) && !update.store.entries.has_id_starting(target)) {
        return false;
    }
    update.store.memos.set(hidden_kind, target, "");
    update.store.entries.mark_all_stale();
    return true;
}

bool unhide(node::Update& update, const std::string& target) {
    update.store.entries.mark_all_stale();
    return update.store.memos.remove(hidden_kind, target);
}

std::vector<std::string> all_hidden(const node::State& state) {
    return state.store.memos.keys(hidden_kind);
}

}  // namespace chesshive::modes
