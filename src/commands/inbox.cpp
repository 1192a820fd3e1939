#include "commands/inbox.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "commands/own_verbs.hpp"
#include "node/local_time.hpp"
#include "node/usable_time.hpp"
#include "render/json.hpp"
#include "render/json_building.hpp"
#include "render/notifications.hpp"

namespace chesshive::commands {
namespace {

constexpr std::size_t news_in_words = 25;

std::string time_left(const Reply& reply, Time due) {
    const auto minutes =
        std::chrono::floor<std::chrono::minutes>(std::max(due - reply.state.now, Duration{0}))
            .count();
    const auto or_null = [](auto number) { return number > 0 ? Json(number) : Json(); };
    return reply.templates.phrase("inbox.time_left",
                                  {{"days", or_null(minutes / 60 / 24)},
                                   {"hours", or_null(minutes / 60 % 24)},
                                   {"minutes", or_null(minutes < 3 * 60 ? minutes % 60 : 0)},
                                   {"is_due", minutes == 0},
                                   {"is_stopped", standstill(reply.state).has_value()}});
}

std::string page_of(const ReadTransaction& state, std::optional<GameId> game) {
    if (!game) {
        return "";
    }
    return state.is_local(*game)
               ? fmt::format("{}.html{}", state.mode_of(*state.kind_of(*game))->name(),
                             state.kind_of(*game)->traits().is_live ? '#' + game->text() : "")
               : fmt::format("games/{}.html", game->text());
}

Json linked_json(const Reply& reply, std::optional<GameId> game, const std::string& page,
                 const Success& what) {
    const std::string link = page.empty() ? page_of(reply.state, game) : page;
    return {{"game_id", game ? render::id_json(*game) : Json()},
            {"text", formatter_for(reply.state, reply.templates, reply.medium).word(what)},
            {"page", link.empty() ? Json() : Json(link)}};
}

Json row_json(const Reply& reply, const node::InboxRow& row) {
    const std::string phrase = "inbox." + std::string{row.kind};
    return render::merged({{"kind", row.kind}},
                          linked_json(reply, row.game, row.page, {phrase, row.facts}));
}

std::string summary_of(const Reply& reply, int count) {
    return reply.templates.phrase(
        "inbox.summary", {{"count", count}, {"is_one", count == 1}, {"is_none", count == 0}});
}

struct ShowInbox {
    static std::optional<ShowInbox> read(Sentence sentence) {
        return sentence.arguments.empty() ? std::optional{ShowInbox{}} : std::nullopt;
    }

    static ShowInbox from(const Fields& fields) { return {fields.flag("brief")}; }

    Report report(const Reply& reply) const { return inbox_json(reply); }

    void tell(Reply& reply) const {
        if (!is_brief) {
            return tell_inbox(reply, store::Channel::Inbox);
        }
        const int count = inbox_of(reply.state, reply.player).count();
        reply.say(count > 0 ? summary_of(reply, count) : "");
    }

    bool is_brief = false;
};

}  // namespace

Json waiting_json(const Reply& reply, const Opponents& opponents, const node::InboxRow& row) {
    const auto& state = reply.state;
    const auto game = state.game(row.game.value()).value();
    const std::string opponent = opponents.name_in(game.id);
    const std::string word = opponents.word_for(game.id);
    // On a page the row is a link, so nobody has to type the id.
    const bool is_named =
        word == opponent || (reply.medium == render::Medium::Page && !opponent.empty());
    const bool takes_a_move = !game.is_waiting;
    return render::merged(
        row_json(reply, row),
        {{"due_at", row.due ? Json(format_time(*row.due)) : Json()},
         {"due", row.due ? node::format_local(state.readers_zone, *row.due) : ""},
         {"time_left", row.due ? time_left(reply, *row.due) : ""},
         {"opponent", opponent.empty() ? Json() : Json(opponent)},
         {"title", reply.templates.phrase("inbox.title",
                                          {{"name", opponent}, {"id", is_named ? "" : word}})},
         {"is_own", row.is_own},
         {"name", word},
         {"is_a_draw_offered", game.kind->is_draw_offered_to(state, game.id, reply.player)},
         {"command",
          reply.templates.phrase(
              "inbox.command",
              {{"verb", row.verb},
               {"game", word},
               {"next",
                takes_a_move ? hive::numbered(game.nominal(game.length() + 1), "") : ""}})}});
}

std::string waiting_line(const Json& row) {
    const auto field = [&](const char* name) { return row[name].get<std::string>(); };
    return std::string{
        trim(fmt::format("{} {} {} {}", pad(field("title"), 18), pad(field("text"), 17),
                         pad(field("time_left"), 14), field("due")))};
}

Json inbox_json(const Reply& reply, store::Channel channel) {
    const auto inbox = inbox_of(reply.state, reply.player);
    const Opponents opponents{reply.state, reply.player};
    const auto news_json = [&](const node::Notification& each) {
        Success what = each.what;
        what.facts.push_back({"in_a_list", true});
        return render::merged({{"id", render::id_of(each)}},
                              linked_json(reply, each.game, "", what));
    };
    const auto news = refusal_to_visit(reply.state, reply.player)
                          ? std::vector<node::Notification>{}
                          : unread(reply.state, reply.templates, reply.player, channel);
    return {{"count", inbox.count()},
            {"summary", summary_of(reply, inbox.count())},
            {"waiting", render::json_list(inbox.waiting,
                                          [&](const node::InboxRow& row) {
                                              return waiting_json(reply, opponents, row);
                                          })},
            {"news", render::json_list(news, news_json)},
            {"pending", render::json_list(inbox.pending, [&](const node::InboxRow& row) {
                 return row_json(reply, row);
             })}};
}

void tell_inbox(Reply& reply, store::Channel channel) {
    Json view = inbox_json(reply, channel);
    for (auto& row : view["waiting"]) {
        row["line"] = waiting_line(row);
    }
    for (const auto& row : inbox_of(reply.state, reply.player).waiting) {
        if (row.is_own || reply.state.is_local(*row.game)) {
            reply.count_as_shown(reply.state.game(*row.game).value());
        }
    }
    auto& news = view["news"].get_ref<Json::array_t&>();
    const std::size_t shown = std::min(news.size(), news_in_words);
    const std::size_t more = news.size() - shown;
    news.resize(shown);
    reply.news_shown.emplace();
    for (const auto& each : news) {
        reply.news_shown->insert(each["id"].get<std::string>());
    }
    view.update({{"more", more > 0 ? Json(more) : Json()},
                 {"has_news", shown > 0},
                 {"has_pending", !view["pending"].empty()},
                 {"by_mail", reply.is_by_mail()}});
    reply.say_template("text/inbox.txt", view);
}

Verb inbox_verb() {
    return verb_for<ShowInbox>(
        {.word = "INBOX",
         .name = "inbox",
         .summary = "List what waits for a player, and their news",
         .is_personal = true,
         .options = {
             {"brief", nullptr, "say only how many games wait, and nothing if none does"}}});
}

}  // namespace chesshive::commands
