#include "robot/robot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/obey.hpp"
#include "commands/own_verbs.hpp"
#include "node/games/pace.hpp"
#include "node/mail/addressing.hpp"
#include "render/json_building.hpp"
#include "render/notifications.hpp"
#include "render/player_views.hpp"
#include "robot/kept_answers.hpp"
#include "robot/letters.hpp"
#include "robot/mail_verbs.hpp"
#include "robot/manners.hpp"
#include "robot/next_step.hpp"
#include "robot/request.hpp"
#include "robot/rounds.hpp"
#include "robot/sender.hpp"
#include "robot/unasked.hpp"

namespace chesshive::robot {
namespace {

using commands::Reply;

// Names cost nothing, so those of one address that were never proved share the replies of this
// many players. Past that they share a few more each hour, so that a flood silences nobody all day.
constexpr int players_per_address = 10;
constexpr int replies_past_that = 10;

// Newcomers have a share of their own, so that invented names leave that of the others alone.
bool has_room_at(WriteTransaction& update, Address address, bool is_newcomer) {
    auto& mail_users = update.store.mail_users;
    const Day today = utc_day(update.now);
    const std::string share = fmt::format("{} {}", is_newcomer ? "new" : "old", address.text());
    const auto hour = (update.now - today) / std::chrono::hours{1};
    return mail_users.count_reply(share, today) <=
               players_per_address * update.settings.replies_per_day ||
           mail_users.count_reply(fmt::format("{} {}", share, hour), today) <= replies_past_that;
}

// Counts a reply, and returns how many more this sender may have today, this one included. The cap
// keeps the robot from joining a loop or flooding an address. Nobody can use up the replies that
// are due to proved mail but its sender.
int replies_left(WriteTransaction& update, const Actor& sender, bool is_newcomer) {
    const auto& player = sender.player;
    const std::string counter = (sender.is_proved ? "proved " : "") + player.key();
    const int left = update.settings.replies_per_day + 1 -
                     update.store.mail_users.count_reply(counter, utc_day(update.now));
    const bool has_room = left > 0 && (was_ever_proved(update, player) ||
                                       has_room_at(update, player.address, is_newcomer));
    return has_room ? left : 0;
}

// Only proved mail changes where the person's mail goes. A first one through a gateway makes them.
void note_sender(WriteTransaction& update, const Sender& sender, const Request& request) {
    auto& mail_users = update.store.mail_users;
    const bool is_new = !mail_users.find(sender.player.key());
    auto user = mail_user_for(update, sender.player);
    if (request.is_proved() || (is_new && sender.contact.gateway)) {
        user.player = sender.addressee;
        user.contact = sender.contact;
    } else if (user.key_in_use || (is_new && sender.is_look_alike)) {
        return;
    } else if (is_new) {
        user.contact = sender.contact;
    }
    user.heard_at = update.now;
    user.key_in_use = user.key_in_use || request.orders.has_key;
    mail_users.save(user);
    if (request.is_proved()) {
        record_proved(update, sender.player);
    }
}

// Leaves out what a protected name does not allow without proof.
void check_key(const store::MailUser& user, Request& request, Reply& reply) {
    auto& orders = request.orders;
    if (orders.has_key && !user.key_in_use) {
        reply.say_phrase("robot.protected");
    }
    if (user.key_in_use && !request.is_proved()) {
        reply.say_phrase("robot.needs_key");
        orders.is_empty = false;
        std::erase_if(orders.all, [](const Order& each) { return !each.verb->needs_no_key; });
    } else if (orders.has_wrong_key && !orders.has_key && !user.key_in_use) {
        reply.say_phrase("robot.wrong_key");
    }
}

// It has no code and tells nothing, so it may go to whoever wrote. It goes once a day for a topic.
void send_note(WriteTransaction& update, Templates& templates, const ftn::Message& request,
               const std::string& topic, const std::string& text) {
    if (update.store.mail_users.count_reply(topic, utc_day(update.now)) == 1) {
        send_netmail(
            update, sender_of(request),
            {templates.phrase("subject.reply"), wrap(text, render::columns), request.msgid});
    }
}

// Once a day for a person.
void tell_the_sysop(WriteTransaction& update, const Reply& reply) {
    if (update.store.mail_users.count_reply("deletion " + reply.player.key(), utc_day(update.now)) >
        1) {
        return;
    }
    const std::string text = reply.templates.phrase("robot.asks_to_be_deleted",
                                                    {{"name", name_here(update, reply.player)}});
    update.node.log.warn(text);
    if (const auto& sysop = update.settings.sysop_name) {
        send_netmail(update, {*sysop, node::bbs_address(update.settings), update.settings.charset},
                     {reply.templates.phrase("subject.deletion"), wrap(text, render::columns)});
    }
}

// So that a second try may be a bare move too.
void offer_again(const store::Showing& answered, Reply& reply) {
    if (!reply.shown.boards.empty() || reply.shown.prompt) {
        return;
    }
    reply.shown.prompt = answered.prompt;
    if (const auto board = only_board(answered); board && reply.state.summary(board->game)) {
        if (reply.paragraphs.empty()) {
            reply.say_phrase("robot.no_command");
        }
        reply.show_board(board->game);
    }
}

// An act may leave a game waiting for them, as a bot's answer does.
void show_turns_after_acts(Reply& reply) {
    const auto inbox = inbox_of(reply.state, reply.player);
    for (const auto& each : reply.receipts) {
        const auto* const row = own_turn_in(reply.state, inbox, each.game.value());
        if (row != nullptr && !reply.boards_drawn.contains(*each.game) && !reply.is_full()) {
            reply.show_turn(*row, {{"is_alone", reply.shown.boards.size() <= 1}});
        }
    }
}

// An answer that asks for a YES or shows a position has a mail of its own, so that a bare word can
// answer it. So has one that goes elsewhere than the person's other mail.
void send_or_keep(Obeying& obeying, const ftn::Recipient& owner, const Json& view,
                  const std::optional<std::string>& msgid) {
    auto& [update, actor, verbs, reply, held] = obeying;
    if (!held.empty()) {
        obeying.ask_to_confirm();
        return obeying.keep_what_is_held(send_letter(
            update, owner, reply,
            {reply.templates.phrase("subject.held"), as_it_is(update, reply, view), msgid}));
    }
    if (!reply.is_receipt() || !actor.is_proved || view.value("is_last", false)) {
        show_turns_after_acts(reply);
    }
    if (reply.paragraphs.empty()) {
        reply.say_phrase("robot.no_command");
    }
    if (reply.boards_drawn.empty() && !reply.shown.prompt &&
        owner == recipient_for(update, reply.player)) {
        return keep_answer(update, reply, view, msgid);
    }
    const std::string subject = reply.news_shown ? reply.templates.phrase("subject.inbox")
                                                 : subject_of(reply, "subject.reply");
    send_letter(update, owner, reply, {subject, with_next_step(update, reply, view), msgid});
}

// Words beside a move in a duel reach nobody, and the robot deletes nobody for a sentence.
void answer_prose(WriteTransaction& update, const Request& request, const Verbs& verbs,
                  Reply& reply) {
    const auto move = std::ranges::find_if(reply.receipts, [&](const node::Notification& each) {
        return each.what.name == "played" && each.game->is_hashed();
    });
    const Verb* const say = commands::verb_of(verbs, "SAY");
    if (request.orders.asks_to_be_deleted) {
        reply.say_phrase("robot.forget");
        tell_the_sysop(update, reply);
    } else if (request.orders.has_words && move != reply.receipts.end() && update.is_on("chat") &&
               std::ranges::count(request.orders.all, say, &Order::verb) == 0) {
        reply.tell(Success{"robot.how_to_say", {{"game", *move->game}}});
    }
}

}  // namespace

Verbs verbs_by_mail(const node::Modes& modes) {
    Verbs verbs = commands::verbs_of(modes);
    std::ranges::move(commands::subscription_verbs(), std::back_inserter(verbs));
    std::ranges::move(mail_verbs(), std::back_inserter(verbs));
    return verbs;
}

void Robot::answer(WriteTransaction& update, const ftn::Message& message) {
    const auto written = node::make_player(message.from, message.author);
    const auto log = [&](std::string_view what) {
        update.node.log.info(
            fmt::format("netmail from {} at {}: {}", written.name, written.address.text(), what));
    };
    if (const auto kind = kind_of_automatic_mail(message, update.settings.robot)) {
        return log(fmt::format("it is {}, and is not answered", *kind));
    }
    const auto sender = identify_sender(update, message);
    if (!sender) {
        return log("the name is of somebody behind a gateway, and is not answered");
    }
    const auto& player = sender->player;
    if (is_banned(update, player) || is_banned(update, identify(update, written))) {
        send_note(update, templates_, message, "banned " + written.address.text(),
                  templates_.phrase("refusal.banned"));
        return log("the sender is banned");
    }

    const Verbs verbs = verbs_by_mail(update.settings.modes);
    const auto owner = node::recipient_at(sender->addressee, sender->contact);
    const bool is_newcomer = !update.store.mail_users.find(player.key());
    const bool needs_a_welcome = is_newcomer && !has_history(update, player);
    Request request{update, message, player, owner, verbs};
    const auto count = request.orders.all.size();
    Reply reply{update, templates_, player, render::Medium::Mail};
    check_key(mail_user_for(update, player), request, reply);
    note_sender(update, *sender, request);
    if (request.is_proved()) {
        update.store.bookmarks.note_call(player.key(), update.now, std::nullopt);
        update.store.notifications.mark_mailed_as_seen(player);
    }
    Obeying obeying{update, {player, sender->contact, request.is_proved()}, verbs, reply};
    request.obey(obeying);
    for (const auto& doubt : request.orders.doubts) {
        reply.tell(doubt);
    }

    if (obeying.held.empty() && !request.orders.asks_to_be_deleted &&
        (!request.orders.doubts.empty() || !request.had_orders)) {
        offer_again(request.recalled.answered, reply);
    }

    // A forger must not be able to keep somebody from moving in their own game.
    const int left =
        std::max(replies_left(update, obeying.actor, is_newcomer), obeying.stops_a_clock() ? 1 : 0);
    log(fmt::format("{} commands{}{}", count,
                    obeying.held.empty() ? "" : fmt::format(", {} held", obeying.held.size()),
                    left > 0 ? "" : "; past the reply cap"));
    if (left == 0) {
        return;
    }
    answer_prose(update, request, verbs, reply);
    // Anyone may have asked, so without proof the news counts as mailed, and stays in the inbox.
    if (reply.news_shown) {
        render::mark_seen(update, templates_, player, *reply.news_shown,
                          request.is_proved() ? store::Channel::Inbox : store::Channel::Letter);
    }
    send_or_keep(obeying, owner,
                 {{"welcome", needs_a_welcome && !request.is_proved()},
                  {"name", update.masks().name_of({written.name, player.address})},
                  {"is_last", left == 1},
                  {"protected", mail_user_for(update, player).key_in_use},
                  {"is_proved", request.is_proved()}},
                 message.msgid);
    if (sender->is_look_alike && !request.is_proved()) {
        send_note(
            update, templates_, message, "look-alike " + player.key(),
            templates_.phrase("robot.look_alike",
                              {{"name", update.masks().name_of({written.name, player.address})},
                               {"own_name", update.masks().name_of({owner.name, player.address})},
                               {"is_gated", owner.gateway.has_value()}}));
    }
}

void Robot::write_what_is_due(WriteTransaction& update) {
    send_what_is_due(update, templates_);
}

}  // namespace chesshive::robot
