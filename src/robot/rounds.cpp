#include "robot/rounds.hpp"

#include <algorithm>

#include "commands/courier.hpp"
#include "commands/digest.hpp"
#include "node/local_time.hpp"
#include "node/mail/addressing.hpp"
#include "render/player_views.hpp"
#include "render/presentation.hpp"
#include "render/tidings.hpp"
#include "robot/letters.hpp"

namespace chesshive::robot {
namespace {

using commands::Reply;
using render::View;
using store::Channel;

// Mail must not go on for ever to somebody who has left.
bool has_left(const node::ReadTransaction& state, const store::MailUser& user) {
    return state.now - user.heard_at > std::chrono::days{90};
}

void stop_watching_final_games(node::WriteTransaction& update, const hive::Player& player) {
    for (const auto game : update.store.mail_users.watched(player)) {
        if (const auto summary = update.summary(game); summary && summary->final) {
            update.store.mail_users.set_watching(player, game, false);
        }
    }
}

void send_digest(node::WriteTransaction& update, render::Templates& templates,
                 store::MailUser user) {
    auto& store = update.store;
    const auto player = identify(update, user.player);
    const auto now = render::bookmark_of(update, player);
    const bool is_last = has_left(update, user);
    Reply reply{update, templates, player, render::Medium::Mail};
    tell_digest(reply, store.bookmarks.find(user.person, Channel::Digest).value_or(now),
                View{}.set("is_last", is_last));
    stop_watching_final_games(update, player);
    if (is_last) {
        user.digest_due.reset();
        store.bookmarks.remove(user.person, Channel::Digest);
    } else {
        user.digest_due = node::local_day(update.settings.timezone, update.now).end;
        store.bookmarks.set(user.person, Channel::Digest, now);
    }
    store.mail_users.save(user);
    if (!is_banned(update, player)) {
        send_unasked(update, reply, templates.phrase("subject.digest"));
    }
}

// Says whether the person has now been told all that they need.
bool alert(node::WriteTransaction& update, render::Templates& templates,
           const store::MailUser& user) {
    const auto player = identify(update, user.player);
    auto tidings = tidings_since(update, templates, player,
                                 update.store.bookmarks.find(user.person, Channel::Alerts).value());
    std::erase_if(tidings, [](const render::Tiding& each) {
        return each.weight != render::Tiding::Weight::Urgent;
    });
    if (tidings.empty() || is_banned(update, player)) {
        return true;
    }
    const int count =
        update.store.mail_users.count_reply("alerts " + user.person, utc_day(update.now));
    if (count > alerts_per_day) {
        return false;
    }
    Reply reply{update, templates, player, render::Medium::Mail};
    for (const auto& tiding : tidings) {
        reply.tell(tiding.success);
    }
    const auto games = games_for(update, player);
    const auto lead = std::ranges::find_first_of(games, tidings, {}, {}, &render::Tiding::game);
    if (lead != games.end()) {
        reply.show_board(*lead, View{}.set("is_lead", true));
    }
    reply.say_template(
        "mail/alert.txt",
        render::allowance_view(update, player).set("is_last", count == alerts_per_day));
    send_unasked(update, reply, subject_of(reply, "subject.alert"));
    return true;
}

}  // namespace

void send_digests(node::WriteTransaction& update, render::Templates& templates) {
    while (auto user = update.store.mail_users.next_due_a_digest(update.now)) {
        send_digest(update, templates, *std::move(user));
    }
}

void send_dispatches(node::WriteTransaction& update, render::Templates& templates) {
    for (const auto* const courier : render::presentations(update)) {
        std::vector<commands::Dispatch> dispatches;
        courier->take_dispatches(update, dispatches);
        for (const auto& [to, successes, board] : dispatches) {
            const auto player = identify(update, to);
            if (!commands::wants_dispatches(update, player) || is_banned(update, player) ||
                update.settings.links.route(recipient_for(update, player).address) == nullptr) {
                continue;
            }
            Reply reply{update, templates, player, render::Medium::Mail};
            for (const auto& success : successes) {
                reply.tell(success);
            }
            if (board && !open_among(update, {*board}, player).empty()) {
                reply.show_choices(*board, View{}.set("is_lead", true));
            } else if (board) {
                reply.show_board(*board);
            }
            reply.say_phrase("robot.dispatch");
            send_unasked(update, reply, subject_of(reply, "subject.alert"));
        }
    }
}

void send_alerts(node::WriteTransaction& update, render::Templates& templates) {
    auto& store = update.store;
    for (const auto& person : store.bookmarks.behind(Channel::Alerts, store.events.last())) {
        const auto user = store.mail_users.find(person);
        if (!user || has_left(update, *user)) {
            store.bookmarks.remove(person, Channel::Alerts);
        } else if (alert(update, templates, *user)) {
            store.bookmarks.set(person, Channel::Alerts,
                                render::bookmark_of(update, identify(update, user->player)));
        }
    }
}

}  // namespace chesshive::robot
