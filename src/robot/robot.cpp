#include "robot/robot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/obey.hpp"
#include "node/post.hpp"
#include "render/player_views.hpp"
#include "robot/digest.hpp"
#include "robot/mail_verbs.hpp"
#include "robot/manners.hpp"
#include "robot/news.hpp"
#include "robot/player_key.hpp"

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

// Mail that answers nothing goes to the player's own address, whatever a header once said.
ftn::Recipient recipient_of(const node::State& state, const hive::Player& player,
                            const store::Contact& contact) {
    const Address address = present_address(state.settings, player.address);
    ftn::Recipient recipient{
        player.name, address,
        ftn::Charset::parse(contact.charset.value_or("")).value_or(ftn::Charset::utf8())};
    if (contact.gateway) {
        recipient.gateway = {address, *contact.gateway, contact.gated_address.value_or("")};
    }
    return recipient;
}

std::optional<store::Shown> board_answered(const node::State& state, const ftn::Message& request) {
    if (auto shown = state.store.readers.shown_in(ascii_lower(request.reply_to.value_or("")))) {
        return shown;
    }
    auto named = board_in_subject(request.subject);
    if (const auto game = named ? state.game(named->game) : std::nullopt) {
        named->ply -= game->nominal(0);
    }
    return named;
}

// Says whether the sender has shown that they are the player, where that is needed.
bool check_key(store::Reader& reader, const Orders& orders, Reply& reply) {
    const bool has_key = reader.key && is_offered(*reader.key, orders.keys);
    if (has_key && !std::exchange(reader.key_in_use, true)) {
        reply.say_phrase("robot.protected");
    }
    const bool is_locked = reader.key_in_use && !has_key;
    const bool offers_key = orders.keys.size() > 1;
    if (is_locked || (offers_key && !has_key)) {
        reply.say_phrase(is_locked ? "robot.needs_key" : "robot.wrong_key");
    }
    return !is_locked;
}

void obey_order(node::Update& update, const node::Actor& actor, const Order& order,
                std::optional<store::Shown> answered, Reply& reply) {
    const Verb& verb = *order.verb;
    reply.may_quote = !order.is_in_subject;
    const auto command =
        order.is_understood ? verb.read({order.arguments, answered}) : std::nullopt;
    if (!command) {
        reply.tell(not_understood(reply.templates, verb, reply.may_quote ? order.line : ""));
    } else if (verb.is_question && reply.is_full()) {
        reply.say_phrase("robot.full", View{}.set("verb", verb.word));
    } else {
        obey(update, actor, verb, *command, reply);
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

// A game in which to move next, for a reply that shows no board.
std::optional<View> suggestion(const Reply& reply) {
    const auto& state = reply.state;
    auto games = open_among(state, state.active(), reply.player);
    games = games.empty() && state.is_member() ? state.active() : games;
    const auto is_in_play = [&](const store::Shown& shown) {
        return !state.summary(shown.game).value().end;
    };
    if (games.empty() || std::ranges::any_of(reply.shown, is_in_play)) {
        return std::nullopt;
    }
    return game_view(reply.templates, state.game(games.front()).value());
}

std::string subject_of(const Reply& reply) {
    if (reply.shown.size() != 1) {
        return reply.templates.phrase("subject.reply");
    }
    const auto [id, ply] = reply.shown.front();
    const std::string label = render::move_label(reply.state.game(id).value().nominal(ply));
    return reply.templates.phrase("subject.board",
                                  View{}.set("game", id.text()).set("label", label));
}

// `notices` are those that have waited for the person at the other ways in.
void send_reply(node::Update& update, const ftn::Message& request, const Reply& reply,
                const std::vector<std::string>& notices, View view) {
    view.set("allowance", render::allowance_view(update, reply.player))
        .set("protected", update.store.readers.find(reply.player.key()).value().key_in_use)
        .set("paragraphs", render::views_of(reply.paragraphs, [](const std::string& text) {
                 return View{}.set("text", text);
             }));
    if (auto game = suggestion(reply)) {
        view.set("suggestion", *std::move(game));
    }
    auto pieces = notices;
    pieces.push_back(reply.templates.render("mail/reply.txt", view));
    const std::string text = join(pieces, "\n\n");
    const std::string msgid = send_netmail(update, sender_of(request),
                                           {subject_of(reply), wrap(text, render::columns),
                                            request.msgid, text.find('\x1B') != std::string::npos});
    if (reply.shown.size() == 1) {
        update.store.readers.record_shown(msgid, reply.shown.front());
    }
}

}  // namespace

Verbs verbs_by_mail(const node::Modes& modes) {
    Verbs verbs = commands::verbs_of(modes);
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
    const Orders orders = read_orders(request, verbs);
    Reply reply{update, templates_, actor.player, render::Medium::Mail};
    const bool is_genuine = check_key(reader, orders, reply);
    if (is_genuine) {
        readers.save(reader);
    }
    const auto answered = board_answered(update, request);
    for (const auto& order : orders.all) {
        if (is_genuine || order.verb->needs_no_key) {
            obey_order(update, actor, order, answered, reply);
        }
    }
    if (orders.has_too_many) {
        reply.say_phrase("robot.too_many", View{}.set("most", most_orders));
    }

    const int left = replies_left(update, actor.player);
    log(fmt::format("{} commands{}", orders.all.size(), left > 0 ? "" : "; past the reply cap"));
    if (left > 0) {
        send_reply(
            update, request, reply,
            is_genuine ? update.store.own_moves.take_notices(actor.player)
                       : std::vector<std::string>{},
            View{}.set("name", sender.name).set("welcome", !known).set("is_last", left == 1));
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
    const std::string msgid = send_netmail(
        update, recipient_of(update, reader ? reader->player : move.player, move.contact),
        {templates_.phrase("subject.notice", View{}.set("game", move.game.text())),
         wrap(join(reply.paragraphs, "\n\n"), render::columns)});
    for (const auto& shown : reply.shown) {
        update.store.readers.record_shown(msgid, shown);
    }
}

void Robot::write_what_is_due(node::Update& update) {
    post_news_if_due(update, templates_);
    auto& readers = update.store.readers;
    while (auto reader = readers.next_due_a_digest(update.now)) {
        const std::string text = write_digest(update, templates_, *reader);
        readers.save(*reader);
        if (!is_banned(update, identify(update, reader->player))) {
            send_netmail(update, recipient_of(update, reader->player, reader->contact),
                         {templates_.phrase("subject.digest"), wrap(text, render::columns)});
        }
    }
}

}  // namespace chesshive::robot
