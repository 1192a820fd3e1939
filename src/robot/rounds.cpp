#include "robot/rounds.hpp"

#include <algorithm>

#include "commands/digest.hpp"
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

// Mail must not go on for ever to somebody who has left.
bool has_left(const ReadTransaction& state, const store::MailUser& user) {
    return agreed_time(state) - user.heard_at > store::MailUser::longest_silence;
}

void stop_watching_final_games(WriteTransaction& update, const Player& player) {
    for (const auto game : update.store.mail_users.watched(player)) {
        if (const auto summary = update.summary(game); summary && summary->final) {
            update.store.mail_users.set_watching(player, game, false);
        }
    }
}

void send_digest(WriteTransaction& update, Templates& templates, store::MailUser user) {
    auto& store = update.store;
    const auto player = identify(update, user.player);
    const bool is_last = has_left(update, user);
    Reply reply{update, templates, player, render::Medium::Mail};
    tell_digest(reply,
                store.bookmarks.find(user.person, Channel::Digest)
                    .value_or(render::bookmark_of(update, player)),
                {{"is_last", is_last}});
    stop_watching_final_games(update, player);
    if (is_last) {
        user.digest_due.reset();
        store.bookmarks.remove(user.person, Channel::Digest);
    } else {
        user.digest_due = node::local_day(update.settings.timezone, update.now).end;
        render::mark_read(update, player, Channel::Digest);
    }
    store.mail_users.save(user);
    if (!is_banned(update, player)) {
        send_unasked(update, reply, templates.phrase("subject.digest"));
    }
}

// Says whether the person has now been told all that they need.
bool alert(WriteTransaction& update, Templates& templates, const store::MailUser& user) {
    const auto player = identify(update, user.player);
    const auto alerts = unread(update, templates, player, Channel::Alerts,
                               update.store.bookmarks.find(user.person, Channel::Alerts).value());
    if (alerts.empty() || is_banned(update, player)) {
        return true;
    }
    const int count =
        update.store.mail_users.count_reply("alerts " + user.person, utc_day(update.now));
    if (count > alerts_per_day) {
        return false;
    }
    Reply reply{update, templates, player, render::Medium::Mail};
    for (const auto& each : alerts) {
        reply.tell(each.what);
    }
    const auto games = games_for(update, player);
    const auto lead =
        std::ranges::find_first_of(games, alerts, std::equal_to{}, {}, &node::Notification::game);
    if (lead != games.end()) {
        reply.show_board(*lead, {{"is_lead", true}});
    }
    reply.say_template("mail/alert.txt", render::merged(render::allowance_view(update, player),
                                                        {{"is_last", count == alerts_per_day}}));
    send_unasked(update, reply, subject_of(reply, "subject.alert"));
    return true;
}

void send_correction(WriteTransaction& update, Templates& templates,
                     const store::StoredNotification& correction) {
    Reply reply{update, templates, identify(update, correction.player), render::Medium::Mail};
    reply.tell(correction.what);
    reply.show_board(correction.game.value());
    reply.say_template("text/allowance.txt", render::allowance_view(update, reply.player));
    send_unasked(update, reply,
                 templates.phrase("subject.notice", {{"game", correction.game->text()}}));
}

// They are one person's, on one subject.
void send_personal(WriteTransaction& update, Templates& templates,
                   std::span<const store::StoredNotification> all) {
    const auto player = identify(update, all.front().player);
    const bool is_unwanted = all.front().urgency != node::Urgency::Warning &&
                             update.store.mail_users.is_quiet(player.key());
    if (is_unwanted || is_banned(update, player) ||
        update.settings.links.route(recipient_for(update, player).address) == nullptr) {
        return;
    }
    Reply reply{update, templates, player, render::Medium::Mail};
    for (const auto& each : all) {
        reply.tell(each.what);
    }
    if (const auto board = all.front().game;
        board && !open_among(update, {*board}, player).empty()) {
        reply.show_choices(*board, {{"is_lead", true}});
    } else if (board) {
        reply.show_board(*board);
    }
    if (all.front().urgency != node::Urgency::Warning) {
        reply.say_phrase("robot.dispatch");
    }
    const bool is_announcement = all.front().subject == node::announcement_subject;
    send_unasked(update, reply,
                 subject_of(reply, is_announcement ? "subject.announcement" : "subject.alert"));
}

// One for each person and subject. A letter that may not or cannot be sent is not kept for later.
void send_letters(WriteTransaction& update, Templates& templates) {
    auto& notifications = update.store.notifications;
    for (const auto& each : notifications.all_due(node::Urgency::Correction)) {
        send_correction(update, templates, each);
        notifications.mark_shown(each, Channel::Letter);
    }
    auto due = notifications.all_due(node::Urgency::Warning);
    std::ranges::move(notifications.all_due(node::Urgency::Personal), std::back_inserter(due));
    for (auto first = due.begin(), last = first; first != due.end(); first = last) {
        for (;
             last != due.end() && last->subject == first->subject && last->player == first->player;
             ++last) {
            notifications.mark_shown(*last, Channel::Letter);
        }
        send_personal(update, templates, {first, last});
    }
}

// At most one to each person, with all that concerns them.
void send_alerts(WriteTransaction& update, Templates& templates) {
    auto& store = update.store;
    for (const auto& person : store.bookmarks.behind(Channel::Alerts, store.events.last())) {
        const auto user = store.mail_users.find(person);
        if (!user || has_left(update, *user)) {
            store.bookmarks.remove(person, Channel::Alerts);
        } else if (alert(update, templates, *user)) {
            render::mark_read(update, identify(update, user->player), Channel::Alerts);
        }
    }
}

}  // namespace

void send_what_is_due(WriteTransaction& update, Templates& templates) {
    post_news_if_due(update, templates);
    send_letters(update, templates);
    while (auto user = update.store.mail_users.next_due_a_digest(update.now)) {
        send_digest(update, templates, *std::move(user));
    }
    send_alerts(update, templates);
}

}  // namespace chesshive::robot
