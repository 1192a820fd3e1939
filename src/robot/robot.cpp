#include "robot/robot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/obey.hpp"
#include "commands/own_verbs.hpp"
#include "node/pace.hpp"
#include "render/player_views.hpp"
#include "robot/aim.hpp"
#include "robot/letters.hpp"
#include "robot/mail_verbs.hpp"
#include "robot/manners.hpp"
#include "robot/news.hpp"
#include "robot/rounds.hpp"

namespace chesshive::robot {
namespace {

using commands::Reply;
using render::View;

// Names cost nothing, so an address has a cap too: that of this many players.
constexpr int players_per_address = 10;

store::Contact contact_of(const ftn::Message& message) {
    store::Contact contact{message.charset.name()};
    if (const auto& gateway = message.gateway) {
        contact.gateway = gateway->name;
        contact.gated_address = gateway->foreign_address;
    }
    return contact;
}

// Says whether the sender has shown that they are the player, where that is needed.
bool check_key(store::Reader& reader, const Orders& orders, Reply& reply) {
    if (orders.has_key && !std::exchange(reader.key_in_use, true)) {
        reply.say_phrase("robot.protected");
    }
    const bool is_locked = reader.key_in_use && !orders.has_key;
    if (is_locked || (orders.has_wrong_key && !orders.has_key)) {
        reply.say_phrase(is_locked ? "robot.needs_key" : "robot.wrong_key");
    }
    return !is_locked;
}

void obey_order(node::Update& update, const node::Actor& actor, const Verbs& verbs,
                const Order& order, const store::Showing& answered, Reply& reply) {
    reply.may_quote = !order.is_in_subject;
    const auto aimed = order.is_understood ? aim(update, verbs, order, answered) : Aim{order.verb};
    if (!aimed) {
        return reply.tell(aimed.error());
    }
    const Verb& verb = *aimed->verb;
    const auto command =
        order.is_understood ? verb.read({aimed->arguments, aimed->board}) : std::nullopt;
    if (!command) {
        reply.tell(not_understood(reply.templates, verb, reply.may_quote ? order.line : ""));
    } else if (verb.is_question && reply.is_full()) {
        reply.say_phrase("robot.full", View{}.set("verb", verb.word));
    } else {
        obey(update, actor, verb, *command, reply);
    }
}

// So that a second try may be a bare move too.
void offer_again(const store::Showing& answered, Reply& reply) {
    if (!reply.shown.boards.empty() || reply.shown.riddle) {
        return;
    }
    reply.shown.riddle = answered.riddle;
    if (const auto board = only_board(answered); board && reply.state.summary(board->game)) {
        if (reply.paragraphs.empty()) {
            reply.say_phrase("robot.no_command");
        }
        reply.show_board(board->game);
    }
}

// How many more replies the sender may have today, this one included.
int replies_left(node::Update& update, const hive::Player& player) {
    const int cap = update.settings.replies_per_day;
    auto& readers = update.store.readers;
    const Day today = utc_day(update.now);
    const int left = cap + 1 - readers.count_reply(player.key(), today);
    if (left <= 0) {
        return 0;
    }
    const int for_address = players_per_address * cap;
    return std::min(left, for_address + 1 - readers.count_reply(player.address.text(), today));
}

// A game in which to move next, unless the reply shows one already, or is about their own duel.
std::optional<hive::GameId> suggestion(const Reply& reply) {
    const auto& state = reply.state;
    const auto shows_any_of = [&](const std::vector<hive::GameId>& games) {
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

// `notices` are those that have waited for the person at the other ways in. A newcomer is shown a
// board unasked, so that their next mail need hold only a move.
void send_reply(node::Update& update, const ftn::Message& request, Reply& reply,
                std::vector<std::string> notices, bool is_newcomer, View view) {
    const std::string subject = subject_of(reply, "subject.reply");
    view.set("allowance", render::allowance_view(update, reply.player))
        .set("welcome", is_newcomer)
        .set("protected", update.store.readers.find(reply.player.key()).value().key_in_use)
        .set("paragraphs", render::views_of(reply.paragraphs, [](const std::string& text) {
                 return View{}.set("text", text);
             }));
    const auto game = suggestion(reply);
    if (game && is_newcomer && reply.shown.boards.empty() && !reply.shown.riddle &&
        !reply.is_full()) {
        reply.show_choices(*game, View{}.set("is_lead", true));
        view.set("first_board", reply.paragraphs.back());
    } else if (game) {
        view.set("suggestion", game_view(reply.templates, update.game(*game).value()));
    }
    notices.push_back(reply.templates.render("mail/reply.txt", view));
    send_letter(update, sender_of(request), reply, {subject, join(notices, "\n\n"), request.msgid});
}

}  // namespace

Verbs verbs_by_mail(const node::Modes& modes) {
    Verbs verbs = commands::verbs_of(modes);
    std::ranges::move(commands::subscription_verbs(), std::back_inserter(verbs));
    std::ranges::move(mail_verbs(), std::back_inserter(verbs));
    return verbs;
}

void Robot::answer(node::Update& update, const ftn::Message& request) {
    auto& readers = update.store.readers;
    const auto sender = node::make_player(request.from, request.author);
    const node::Actor actor{identify(update, sender), contact_of(request)};
    const auto log = [&](std::string_view what) {
        update.node.log.info(
            fmt::format("netmail from {} at {}: {}", sender.name, sender.address.text(), what));
    };
    if (const auto kind = kind_of_automatic_mail(request, update.settings.robot)) {
        return log(fmt::format("it is {}, and is not answered", *kind));
    }
    if (is_banned(update, actor.player)) {
        if (readers.count_reply("banned " + sender.address.text(), utc_day(update.now)) == 1) {
            send_netmail(update, sender_of(request),
                         {templates_.phrase("subject.reply"), templates_.phrase("refusal.banned"),
                          request.msgid});
        }
        return log("the sender is banned");
    }

    const auto known = readers.find(actor.player.key());
    store::Reader reader = known.value_or(store::Reader{actor.player.key()});
    reader.player = sender;
    reader.contact = actor.contact;
    reader.heard_at = update.now;
    const Verbs verbs = verbs_by_mail(update.settings.modes);
    const Recall recalled = recall(update, request, actor.player);
    const Orders orders = read_orders(request, verbs, recalled, reader.key);
    Reply reply{update, templates_, actor.player, render::Medium::Mail};
    const bool is_genuine = check_key(reader, orders, reply);
    if (is_genuine) {
        readers.save(reader);
    }
    for (const auto& order : orders.all) {
        if (is_genuine || order.verb->needs_no_key) {
            obey_order(update, actor, verbs, order, recalled.answered, reply);
        }
    }
    for (const auto& doubt : orders.doubts) {
        reply.tell(doubt);
    }
    if (!orders.doubts.empty() || orders.all.empty()) {
        offer_again(recalled.answered, reply);
    }

    const int left = replies_left(update, actor.player);
    log(fmt::format("{} commands{}", orders.all.size(), left > 0 ? "" : "; past the reply cap"));
    if (left > 0) {
        send_reply(update, request, reply,
                   is_genuine ? update.store.own_moves.take_notices(actor.player)
                              : std::vector<std::string>{},
                   !known, View{}.set("name", sender.name).set("is_last", left == 1));
    }
}

void Robot::tell(node::Update& update, const node::Notice& notice) {
    const auto& move = notice.move;
    const hive::Player player = identify(update, move.player);
    const std::string said = explain(templates_, notice);
    if (!move.contact.charset) {
        update.store.own_moves.hold_notice(player, said);
        return;
    }
    Reply reply{update, templates_, player, render::Medium::Mail};
    reply.say(said);
    reply.show_board(move.game);
    reply.say_template("text/allowance.txt", render::allowance_view(update, player));
    // Their mail may go by another name than their moves.
    const auto reader = update.store.readers.find(player.key());
    send_unasked(update, reader ? reader->player : move.player, move.contact, reply,
                 templates_.phrase("subject.notice", View{}.set("game", move.game.text())));
}

void Robot::write_what_is_due(node::Update& update) {
    post_news_if_due(update, templates_);
    send_digests(update, templates_);
    send_dispatches(update, templates_);
    send_alerts(update, templates_);
}

}  // namespace chesshive::robot
