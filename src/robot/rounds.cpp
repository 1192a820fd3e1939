#include "robot/rounds.hpp"

#include <algorithm>

#include "commands/inbox.hpp"
#include "node/announcement.hpp"
#include "node/games/pace.hpp"
#include "node/local_time.hpp"
#include "node/mail/addressing.hpp"
#include "node/usable_time.hpp"
#include "render/json_building.hpp"
#include "render/notifications.hpp"
#include "render/player_views.hpp"
#include "robot/letters.hpp"
#include "robot/recall.hpp"
#include "robot/unasked.hpp"

namespace chesshive::robot {
namespace {

using commands::Reply;
using store::Channel;

constexpr int most_results = 10;

// Whole local days since the last. A clock that was ahead then holds nothing back.
bool is_news_due(const ReadTransaction& state, std::optional<Time> last) {
    const auto day_of = [&](Time time) {
        return node::local_day(state.settings.timezone, time).start;
    };
    return !last || std::chrono::abs(
                        std::chrono::round<std::chrono::days>(day_of(state.now) - day_of(*last)))
                            .count() >= (state.settings.is_news_daily ? 1 : 7);
}

// The daily or weekly post for people: the boards, the results, and how to join in.
void post_news_if_due(WriteTransaction& update, Templates& templates) {
    const auto& settings = update.settings;
    const auto last = update.store.slots.get(store::slot::last_news);
    if (!settings.news_echo || !update.is_member() || !is_news_due(update, last)) {
        return;
    }
    update.settle();
    auto ended = update.store.games.latest_ended(most_results);
    std::erase_if(
        ended, [&](GameId game) { return last && update.summary(game).value().ended_at <= *last; });
    const auto board = [&](GameId game) {
        return game_view(update.masks(), templates, update.game(game).value());
    };
    auto view = render::merged(
        render::with_announcements({}, update),
        {{"boards", render::json_list(furthest_first(update, update.in_play()), board)},
         {"ended", render::json_list(ended, board)},
         {"robot", settings.robot},
         {"node", settings.links.facing_uplink().text()},
         {"invite", update.pin().text()}});
    if (settings.web_url) {
        view["web_url"] = *settings.web_url;
    }
    const node::Letter post{templates.phrase("subject.news"),
                            wrap(templates.render("mail/news.txt", view), render::columns)};
    send_echomail(update, *settings.news_echo, post);
    update.store.sent_mails.add("news", everyone, sent_mail_of(post.subject, post.text, {}));
    update.store.slots.set(store::slot::last_news, update.now);
}

void stop_watching_final_games(WriteTransaction& update, const Player& player) {
    for (const auto game : update.store.mail_users.watched(player)) {
        if (const auto summary = update.summary(game); summary && summary->final) {
            update.store.mail_users.set_watching(player, game, false);
        }
    }
}

// Each game of their own that waits has its board. With none, the next shared game has.
void show_boards(Reply& reply) {
    const auto inbox = inbox_of(reply.state, reply.player);
    for (const auto& row : inbox.waiting) {
        const bool has_a_board = !reply.state.summary(row.game.value())->is_waiting;
        if (!has_a_board || reply.is_full()) {
            continue;
        }
        if (own_turn_in(reply.state, inbox, *row.game) != nullptr) {
            reply.show_turn(
                row, {{"is_alone", reply.shown.boards.size() == 1}, {"is_in_a_digest", true}});
        } else if (row.is_own && inbox.count() == 1) {
            reply.show_choices(*row.game, {{"is_lead", true}});
        }
    }
    if (const auto open = open_among(reply.state, reply.state.in_play(), reply.player);
        reply.shown.boards.empty() && !open.empty()) {
        reply.show_choices(open.front(), {{"is_lead", true}});
    }
}

void send_digest(WriteTransaction& update, Templates& templates, store::MailUser user) {
    auto& store = update.store;
    const auto player = identify(update, user.player);
    const bool is_last = has_left(update, user);
    Reply reply{update, templates, player, render::Medium::Mail};
    tell_inbox(reply, Channel::Digest);
    show_boards(reply);
    reply.say_template(
        "mail/digest.txt",
        render::with_open_games(
            render::merged(render::with_announcements({{"is_last", is_last}}, update),
                           render::allowance_view(update, player)),
            update, templates, open_among(update, update.in_play(), player)));
    stop_watching_final_games(update, player);
    render::mark_read(update, player, Channel::Digest, reply.news_shown);
    if (is_last) {
        user.digest_due.reset();
        store.bookmarks.remove(user.person, Channel::Digest);
    } else {
        user.digest_due = node::local_day(update.settings.timezone, update.now).end;
    }
    store.mail_users.save(user);
    if (!is_banned(update, player)) {
        send_unasked(update, reply, templates.phrase("subject.digest"));
    }
}

}  // namespace

void send_what_is_due(WriteTransaction& update, Templates& templates) {
    post_news_if_due(update, templates);
    send_notifications(update, templates);
    while (auto user = update.store.mail_users.next_due_a_digest(update.now)) {
        send_digest(update, templates, *std::move(user));
    }
}

}  // namespace chesshive::robot
