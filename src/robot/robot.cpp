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
#include "robot/letters.hpp"
#include "robot/mail_verbs.hpp"
#include "robot/manners.hpp"
#include "robot/request.hpp"
#include "robot/rounds.hpp"
#include "robot/sender.hpp"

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

// A game in which to move next, unless the reply shows one already, or is about their own duel.
std::optional<GameId> suggestion(const Reply& reply) {
    const auto& state = reply.state;
    const auto shows_any_of = [&](const std::vector<GameId>& games) {
        const auto& boards = reply.shown.boards;
        return std::ranges::find_first_of(boards, games, {}, &store::Shown::game) != boards.end();
    };
    const auto is_their_own = [&](const store::Shown& board) {
        return !state.is_local(board.game) &&
               side_of(state, state.summary(board.game).value().seats, reply.player);
    };
    if (std::ranges::any_of(reply.shown.boards, is_their_own)) {
        return std::nullopt;
    }
    const auto all = in_play_for(state, reply.player);
    const auto open = open_among(state, state.active(), reply.player);
    if (!open.empty() && !shows_any_of(open_among(state, all, reply.player))) {
        return open.front();
    }
    const auto any = furthest_first(state, state.active());
    return any.empty() || !state.is_member() || shows_any_of(all) ? std::nullopt
                                                                  : std::optional{any.front()};
}

// A newcomer is shown a board unasked, so that their next mail need hold only a move.
void offer_a_game(Reply& reply, bool is_newcomer, Json& view) {
    const auto game = suggestion(reply);
    if (game && is_newcomer && reply.shown.boards.empty() && !reply.shown.prompt &&
        !reply.is_full()) {
        reply.show_choices(*game, {{"is_lead", true}});
        view["first_board"] = reply.paragraphs.back();
    } else if (game) {
        view["suggestion"] =
            game_view(reply.state.masks(), reply.templates, reply.state.game(*game).value());
    }
}

// It begins with the notices that have waited for the person at the other ways in. One that asks
// for a YES asks for nothing else.
node::Letter write_reply(Obeying& obeying, bool is_newcomer, Json view) {
    auto& [update, actor, verbs, reply, held] = obeying;
    const std::string subject =
        held.empty() ? subject_of(reply, "subject.reply") : reply.templates.phrase("subject.held");
    obeying.ask_to_confirm();
    view.update({{"allowance", render::allowance_view(update, reply.player)},
                 {"welcome", is_newcomer},
                 {"protected", mail_user_for(update, reply.player).key_in_use},
                 {"is_proved", actor.is_proved},
                 {"paragraphs", render::json_list(reply.paragraphs, [](const std::string& text) {
                      return Json{{"text", text}};
                  })}});
    if (held.empty()) {
        offer_a_game(reply, is_newcomer, view);
    }
    auto parts =
        take_notices(update, formatter_for(update, reply.templates, reply.medium), reply.player);
    parts.push_back(reply.templates.render("mail/reply.txt", view));
    return {subject, join(parts, "\n\n")};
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
    Request request{update, message, player, owner, verbs};
    const auto count = request.orders.all.size();
    Reply reply{update, templates_, player, render::Medium::Mail};
    check_key(mail_user_for(update, player), request, reply);
    note_sender(update, *sender, request);

    Obeying obeying{update, {player, sender->contact, request.is_proved()}, verbs, reply};
    request.obey(obeying);
    for (const auto& doubt : request.orders.doubts) {
        reply.tell(doubt);
    }
    if (obeying.held.empty() && (!request.orders.doubts.empty() || !request.had_orders)) {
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
    auto letter = write_reply(
        obeying, is_newcomer,
        {{"name", update.masks().name_of({written.name, player.address})}, {"is_last", left == 1}});
    letter.reply_to = message.msgid;
    obeying.keep_what_is_held(send_letter(update, owner, reply, std::move(letter)));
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
