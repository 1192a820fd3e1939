#include "robot/unasked.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "commands/inbox.hpp"
#include "node/announcement.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"
#include "node/usable_time.hpp"
#include "render/json_building.hpp"
#include "render/notifications.hpp"
#include "render/phrases.hpp"
#include "render/player_views.hpp"
#include "robot/kept_answers.hpp"
#include "robot/letters.hpp"
#include "robot/next_step.hpp"

namespace chesshive::robot {
namespace {

using commands::Reply;
using node::Notification;
using node::Urgency;
using store::Channel;

bool has_any(const std::vector<Notification>& all, Urgency urgency) {
    return std::ranges::count(all, urgency, &Notification::urgency) > 0;
}

// The one policy on what is mailed at once.
bool is_wanted(const ReadTransaction& state, const Player& player, Urgency urgency) {
    const auto user = mail_user_for(state, player);
    if (urgency == Urgency::Receipt) {
        return true;
    }
    if (is_banned(state, player) ||
        state.settings.links.route(recipient_for(state, player).address) == nullptr) {
        return false;
    }
    if (urgency == Urgency::Warning || user.digest_due) {
        return urgency == Urgency::Warning;
    }
    return urgency == Urgency::Alert
               ? state.store.bookmarks.find(player.key(), Channel::Alerts).has_value()
               : urgency == Urgency::Correction || !state.store.mail_users.is_quiet(player.key());
}

// A letter that may not or cannot be sent is not kept for later.
std::vector<Notification> take_letters(WriteTransaction& update, const Player& player) {
    auto& notifications = update.store.notifications;
    std::vector<Notification> letters;
    for (const auto& each : notifications.due(player, Channel::Letter)) {
        if (!is_wanted(update, player, each.urgency)) {
            notifications.leave_out(each, Channel::Letter);
            continue;
        }
        letters.push_back(each);
        each.urgency == Urgency::Receipt ? notifications.take_back(each.subject)
                                         : notifications.mark_shown(each, Channel::Letter);
    }
    std::stable_partition(letters.begin(), letters.end(), [](const Notification& each) {
        return each.urgency == Urgency::Receipt;
    });
    return letters;
}

struct Alerts {
    std::vector<Notification> all{};
    bool is_last = false;  // for today
};

Alerts take_alerts(WriteTransaction& update, Templates& templates, const Player& player) {
    auto& store = update.store;
    if (const auto user = store.mail_users.find(player.key()); !user || has_left(update, *user)) {
        store.bookmarks.remove(player.key(), Channel::Alerts);
    }
    Alerts alerts;
    if (is_wanted(update, player, Urgency::Alert)) {
        alerts.all = unread(update, templates, player, Channel::Alerts);
    } else {
        for (const auto& each : store.notifications.due(player, Channel::Alerts)) {
            store.notifications.leave_out(each, Channel::Alerts);
        }
    }
    const int count = alerts.all.empty() ? 0
                                         : store.mail_users.count_reply("alerts " + player.key(),
                                                                        utc_day(update.now));
    if (count > alerts_per_day) {
        return {};
    }
    alerts.is_last = count == alerts_per_day;
    if (store.bookmarks.find(player.key(), Channel::Alerts)) {
        render::mark_read(update, player, Channel::Alerts);
    }
    return alerts;
}

std::string subject_of_turn(const Reply& reply, const node::InboxRow& row,
                            const std::vector<Notification>& news) {
    const auto game = reply.state.game(row.game.value()).value();
    Json view = waiting_json(reply, {reply.state, reply.player}, row);
    view.update({{"opponent", name_in_a_subject(reply, game.id)},
                 {"move", game.plies.empty() ? "" : score(game).back().numbered()},
                 {"is_challenge", game.is_waiting},
                 {"is_warning", has_any(news, Urgency::Warning)},
                 {"game", game.id.brief()},
                 {"label", render::move_label(game.nominal(game.length() + 1))}});
    return reply.templates.phrase("subject.turn", view);
}

void send_turn(WriteTransaction& update, Reply reply, const node::InboxRow& row,
               const std::vector<Notification>& news) {
    for (const auto& each : news) {
        reply.tell(each.what);
    }
    const auto has_fact = [&](std::string_view name) {
        return std::ranges::any_of(news, [&](const Notification& each) {
            return each.urgency != Urgency::Receipt &&
                   std::ranges::count(each.what.facts, name, &hive::Fact::name) > 0;
        });
    };
    reply.show_turn(row, {{"is_alone", true},
                          {"has_the_move", has_fact("move")},
                          {"has_the_offer", has_fact("offers_a_draw")}});
    send_letter(
        update, recipient_for(update, reply.player), reply,
        {subject_of_turn(reply, row, news), join(reply.paragraphs, "\n"), mail_answered_by(news)});
}

// The board of the first game that they may move in, or else of the only game that it tells of.
void show_a_board(Reply& reply, const std::vector<Notification>& news) {
    std::vector<GameId> games;
    for (const auto& each : news) {
        const auto game = each.game ? reply.state.game(*each.game) : std::nullopt;
        if (game && (each.urgency == Urgency::Receipt || !game->seats.empty())) {
            reply.count_as_shown(*game);
        }
        if (game && each.urgency != Urgency::Receipt &&
            (game->seats.empty() || (game->end && game->have_both_moved())) &&
            std::ranges::count(games, game->id) == 0) {
            games.push_back(game->id);
        }
    }
    if (const auto open = open_among(reply.state, games, reply.player); !open.empty()) {
        reply.show_board(open.front(), {{"is_lead", reply.shown.boards.empty()}});
    } else if (const auto game =
                   games.size() == 1 ? reply.state.game(games.front()) : std::nullopt) {
        const auto side = side_of(reply.state, game->seats, reply.player);
        side ? reply.say_template("text/board.txt",
                                  game_view(reply.state.masks(), reply.templates, *game, side))
             : reply.show_board(game->id);
    }
}

std::string subject_of_the_rest(const Reply& reply, const std::vector<Notification>& news) {
    const auto& first = news.front();
    if (first.urgency == Urgency::Correction) {
        return reply.templates.phrase("subject.notice", {{"game", first.game.value().text()}});
    }
    if (reply.news_shown) {
        return reply.templates.phrase("subject.inbox");
    }
    return subject_of(reply, first.urgency == Urgency::Receipt ? "subject.reply"
                             : first.what.name == node::announcement_subject
                                 ? "subject.announcement"
                                 : "subject.alert");
}

void send_the_rest(WriteTransaction& update, Reply reply, const std::vector<Notification>& news,
                   bool is_last_alert) {
    Json view = Json::object();
    for (const auto& each : news) {
        add_to_mail(reply, view, each);
    }
    show_a_board(reply, news);
    const std::string subject = subject_of_the_rest(reply, news);
    const bool is_of_shared_games =
        has_any(news, Urgency::Alert) || has_any(news, Urgency::Correction);
    const Json foot{
        {"is_last", is_last_alert},
        {"is_shared", is_of_shared_games},
        {"may_stop", has_any(news, Urgency::Alert) || has_any(news, Urgency::Personal)}};
    const std::string text =
        has_any(news, Urgency::Receipt)
            ? with_next_step(update, reply, std::move(view))
            : join(reply.paragraphs, "\n\n") + "\n\n" +
                  reply.templates.render(
                      "mail/alert.txt",
                      render::merged(render::allowance_view(update, reply.player), foot));
    send_letter(update, recipient_for(update, reply.player), reply,
                {subject, text, mail_answered_by(news)});
}

void write_to(WriteTransaction& update, Templates& templates, const Player& player) {
    auto rest = take_letters(update, player);
    const auto alerts = take_alerts(update, templates, player);
    const Reply reply{update, templates, player, render::Medium::Mail};
    const auto inbox = rest.empty() ? node::Inbox{} : inbox_of(update, player);
    for (const auto& row : inbox.waiting) {
        const auto is_its = [&](const Notification& each) { return each.game == row.game; };
        std::vector<Notification> news;
        std::ranges::copy_if(rest, std::back_inserter(news), is_its);
        if (!news.empty() && own_turn_in(update, inbox, *row.game) != nullptr) {
            send_turn(update, reply, row, news);
            std::erase_if(rest, is_its);
        }
    }
    std::ranges::copy(alerts.all, std::back_inserter(rest));
    for (auto first = rest.begin(); first != rest.end();) {
        std::size_t bytes = bytes_in_a_mail(*first);
        const auto last = std::find_if(first + 1, rest.end(), [&](const Notification& each) {
            return (bytes += bytes_in_a_mail(each)) > commands::reply_bytes;
        });
        send_the_rest(update, reply, {first, last}, alerts.is_last);
        first = last;
    }
}

}  // namespace

bool has_left(const ReadTransaction& state, const store::MailUser& user) {
    return agreed_time(state) - user.heard_at > store::MailUser::longest_silence;
}

const node::InboxRow* own_turn_in(const ReadTransaction& state, const node::Inbox& inbox,
                                  GameId game) {
    const auto* const row = inbox.row_of(game);
    return row != nullptr && state.kind_of(game)->traits().has_seats ? row : nullptr;
}

void send_notifications(WriteTransaction& update, Templates& templates) {
    auto& store = update.store;
    update.settle();
    auto people = store.notifications.people_to_mail();
    for (const auto& person : store.bookmarks.behind(Channel::Alerts, store.events.last())) {
        if (const auto user = store.mail_users.find(person)) {
            people.push_back(user->player);
        } else {
            store.bookmarks.remove(person, Channel::Alerts);
        }
    }
    std::set<std::string> written_to;
    for (const auto& named : people) {
        if (const auto player = identify(update, named); written_to.insert(player.key()).second) {
            write_to(update, templates, player);
        }
    }
}

}  // namespace chesshive::robot
