#include "robot/robot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "node/post.hpp"
#include "robot/digest.hpp"
#include "robot/manners.hpp"
#include "robot/player_key.hpp"

namespace chesshive::robot {
namespace {

using render::View;

// Names cost nothing, so an address has a cap too: that of this many players.
constexpr int players_per_address = 10;
constexpr std::size_t quoted_bytes = 40;

store::Contact contact_of(const ftn::Message& message) {
    store::Contact contact{message.charset.name()};
    if (const auto& gateway = message.gateway) {
        contact.gateway = gateway->name;
        contact.gated_address = gateway->foreign_address;
    }
    return contact;
}

// Mail that answers nothing goes to the player's own address, whatever a header once said.
ftn::Recipient recipient_of(const hive::Player& player, const store::Contact& contact) {
    ftn::Recipient recipient{
        player.name, player.address,
        ftn::Charset::parse(contact.charset.value_or("")).value_or(ftn::Charset::utf8())};
    if (contact.gateway) {
        recipient.gateway = {player.address, *contact.gateway, contact.gated_address.value_or("")};
    }
    return recipient;
}

std::optional<store::Shown> board_answered(node::Update& update, const ftn::Message& request) {
    const auto shown = update.store.readers.shown_in(ascii_lower(request.reply_to.value_or("")));
    return shown ? shown : board_in_subject(request.subject);
}

void obey(Conversation& talk, const Order& order) {
    talk.may_quote = !order.is_in_subject;
    if (!order.is_understood) {
        talk.was_refused = true;
        talk.say_phrase(
            "robot.not_understood",
            View{}
                .set("line", talk.may_quote ? clamp_bytes(order.line, quoted_bytes) : "")
                .set("usage", talk.templates.phrase("usage." + ascii_lower(order.verb->name))));
    } else if (!order.verb->mode.empty() && !talk.update.is_on(order.verb->mode)) {
        talk.refuse_with(talk.update.charter() != nullptr ? "robot.mode_off" : "no_games",
                         View{}.set("verb", order.verb->name));
    } else if (order.verb->kind == Verb::Kind::Acts || talk.bytes < reply_bytes) {
        order.verb->obey(talk, order.arguments);
    } else {
        talk.say_phrase("robot.full", View{}.set("verb", order.verb->name));
    }
}

// Says whether the sender has shown that they are the player, where that is needed.
bool obey_all(Conversation& talk, const Orders& orders) {
    auto& reader = talk.reader;
    const bool has_key = reader.key && is_offered(*reader.key, orders.keys);
    if (has_key && !std::exchange(reader.key_in_use, true)) {
        talk.say_phrase("robot.protected");
    }
    const bool is_locked = reader.key_in_use && !has_key;
    const bool offers_key = orders.keys.size() > 1;
    if (is_locked || (offers_key && !has_key)) {
        talk.say_phrase(is_locked ? "robot.needs_key" : "robot.wrong_key");
    }
    for (const auto& order : orders.all) {
        if (!is_locked || order.verb->kind == Verb::Kind::Open) {
            obey(talk, order);
        }
    }
    if (orders.has_too_many) {
        talk.say_phrase("robot.too_many", View{}.set("most", most_orders));
    }
    return !is_locked;
}

// How many more replies the sender may have today, this one included.
int replies_left(node::Update& update, const hive::Player& player) {
    const int cap = update.node.settings.replies_per_day;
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
std::optional<View> suggestion(Conversation& talk) {
    auto games = open_games(talk.update, talk.player());
    games = games.empty() && talk.update.is_member() ? talk.update.active() : games;
    const auto is_in_play = [&](const store::Shown& shown) {
        return !talk.update.summary(shown.game).value().end;
    };
    if (games.empty() || std::ranges::any_of(talk.shown, is_in_play)) {
        return std::nullopt;
    }
    return game_view(talk.templates, games.front(), talk.update.line(games.front()).value());
}

}  // namespace

Verbs own_verbs() {
    Verbs verbs = game_verbs();
    std::ranges::copy(reader_verbs(), std::back_inserter(verbs));
    return verbs;
}

void Robot::answer(node::Update& update, const ftn::Message& request) {
    const auto& settings = update.node.settings;
    const auto player = node::make_player(request.from, request.author);
    const auto note = [&](std::string_view what) {
        update.node.log.info(
            fmt::format("netmail from {} at {}: {}", player.name, player.address.text(), what));
    };
    if (const auto kind = kind_of_automatic_mail(request, settings.robot)) {
        return note(fmt::format("it is {}, and is not answered", *kind));
    }
    if (update.store.readers.is_banned(player)) {
        if (update.store.readers.count_reply("banned " + player.address.text(),
                                             utc_day(update.now)) == 1) {
            send_netmail(update, sender_of(request),
                         {templates_.phrase("subject.reply"), templates_.phrase("refusal.banned"),
                          request.msgid});
        }
        return note("the sender is banned");
    }

    const auto known = update.store.readers.find(player);
    store::Reader reader = known.value_or(store::Reader{});
    reader.player = player;
    reader.contact = contact_of(request);
    reader.heard_at = update.now;
    Conversation talk{update, templates_, reader, board_answered(update, request)};
    const Orders orders = read_orders(request, verbs_);
    if (obey_all(talk, orders)) {
        update.store.readers.save(reader);
    }

    const int left = replies_left(update, player);
    note(fmt::format("{} commands{}", orders.all.size(), left > 0 ? "" : "; past the reply cap"));
    if (left > 0) {
        reply(talk, request, View{}.set("welcome", !known).set("is_last", left == 1));
    }
}

void Robot::reply(Conversation& talk, const ftn::Message& request, View view) {
    view.set("name", talk.player().name)
        .set("allowance", render::allowance_view(talk.update, talk.player()))
        .set("protected", talk.reader.key_in_use)
        .set("paragraphs", render::views_of(talk.paragraphs, [](const std::string& text) {
                 return View{}.set("text", text);
             }));
    if (auto game = suggestion(talk)) {
        view.set("suggestion", *std::move(game));
    }
    const std::string text = templates_.render("mail/reply.txt", view);

    const store::Shown* const board = talk.shown.size() == 1 ? talk.shown.data() : nullptr;
    const std::string subject =
        board != nullptr
            ? templates_.phrase("subject.board", View{}
                                                     .set("game", board->game.text())
                                                     .set("label", render::move_label(board->ply)))
            : templates_.phrase("subject.reply");
    const std::string msgid = send_netmail(talk.update, sender_of(request),
                                           {subject, wrap(text, render::columns), request.msgid,
                                            text.find('\x1B') != std::string::npos});
    if (board != nullptr) {
        talk.update.store.readers.record_shown(msgid, *board);
    }
}

std::optional<Robot::Answer> Robot::obey_locally(node::Update& update, const hive::Player& player,
                                                 std::string_view line,
                                                 std::optional<hive::Ply> ply) {
    const std::string text = tidy(line);
    const auto [word, arguments] = cut(text, ' ');
    const auto verb = std::ranges::find(verbs_, ascii_upper(word), &Verb::name);
    if (verb == verbs_.end() || verb->is_for_mail) {
        return std::nullopt;
    }
    store::Reader reader{player};
    Conversation talk{update, templates_, reader, std::nullopt, false, ply};
    obey(talk, {&*verb, std::string{arguments}, text, false, verb->fits(arguments)});
    return Answer{talk.paragraphs.at(0), join(talk.paragraphs, "\n\n"), talk.was_refused};
}

void Robot::tell(node::Update& update, const node::Notice& notice) {
    const auto& move = notice.move;
    const std::string said = explain(templates_, notice);
    if (!move.contact.charset) {
        update.store.own_moves.hold_notice(move.player, said);
        return;
    }
    store::Reader reader{move.player, move.contact};
    Conversation talk{update, templates_, reader};
    talk.say(said);
    if (const auto line = update.line(move.game)) {
        talk.show_board(move.game, *line);
    }
    talk.say_template("text/allowance.txt", render::allowance_view(update, move.player));
    const std::string msgid =
        send_netmail(update, recipient_of(move.player, move.contact),
                     {templates_.phrase("subject.notice", View{}.set("game", move.game.number)),
                      wrap(join(talk.paragraphs, "\n\n"), render::columns)});
    for (const auto& shown : talk.shown) {
        update.store.readers.record_shown(msgid, shown);
    }
}

void Robot::write_what_is_due(node::Update& update) {
    auto& readers = update.store.readers;
    while (auto reader = readers.next_due_a_digest(update.now)) {
        const std::string text = write_digest(update, templates_, *reader);
        readers.save(*reader);
        if (!readers.is_banned(reader->player)) {
            send_netmail(update, recipient_of(reader->player, reader->contact),
                         {templates_.phrase("subject.digest"), wrap(text, render::columns)});
        }
    }
}

}  // namespace chesshive::robot
