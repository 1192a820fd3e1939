// The commands by which a player sets how the robot treats them.
#include "base/text.hpp"
#include "node/local_time.hpp"
#include "node/sign_in.hpp"
#include "robot/conversation.hpp"
#include "robot/player_key.hpp"

namespace chesshive::robot {
namespace {

using render::View;

void watch(Conversation& talk, std::string_view arguments) {
    const auto game = take_game(arguments).value();
    if (const auto line = talk.find_game(game)) {
        talk.update.store.readers.set_watching(talk.player(), game, !line->end);
        talk.say_phrase(
            line->end ? "robot.watch_over" : "robot.watch",
            View{}.set("game", game.text()).set("digest", talk.reader.digest_due.has_value()));
    }
}

void unwatch(Conversation& talk, std::string_view arguments) {
    auto& readers = talk.update.store.readers;
    const auto named = take_game(arguments);
    for (const auto game : named ? std::vector{*named} : readers.watched(talk.player())) {
        readers.set_watching(talk.player(), game, false);
    }
    talk.say_phrase("robot.unwatch", named ? View{}.set("game", named->text()) : View{});
}

bool fits_unwatch(std::string_view arguments) {
    return is_one_game(arguments) || equal_ignoring_case(arguments, "ALL");
}

void digest(Conversation& talk, std::string_view arguments) {
    const auto& update = talk.update;
    if (equal_ignoring_case(arguments, "OFF")) {
        talk.reader.digest_due.reset();
    } else if (!talk.reader.digest_due) {
        talk.reader.digest_due = node::local_day(update.node.settings.timezone, update.now).end;
        talk.reader.digest_mark = update.store.games.last_ending();
    }
    talk.say_phrase(talk.reader.digest_due ? "robot.digest_on" : "robot.digest_off");
}

bool is_on_or_off(std::string_view arguments) {
    return equal_ignoring_case(arguments, "ON") || equal_ignoring_case(arguments, "OFF");
}

// The headers that steer a reply through a gateway are the sender's to choose, so a forger could
// have the key sent to themselves.
void protect(Conversation& talk, std::string_view /*arguments*/) {
    if (talk.reader.contact.gateway) {
        talk.say_phrase("robot.protect_gated");
        return;
    }
    if (!talk.reader.key) {
        talk.reader.key = draw_key(talk.update.node);
    }
    talk.say_template("mail/key.txt",
                      View{}.set("key", *talk.reader.key).set("in_use", talk.reader.key_in_use));
}

void login(Conversation& talk, std::string_view /*arguments*/) {
    const auto address = web_address(talk.update);
    if (talk.reader.contact.gateway || !address) {
        talk.say_phrase(address ? "robot.login_gated" : "robot.no_web");
        return;
    }
    const auto path = issue_link(talk.update, talk.player(), std::chrono::days{2});
    talk.say_template("mail/login.txt", View{}.set("link", *address + path));
}

void unprotect(Conversation& talk, std::string_view /*arguments*/) {
    talk.reader.key.reset();
    talk.reader.key_in_use = false;
    talk.say_phrase("robot.unprotect");
}

}  // namespace

Verbs reader_verbs() {
    using enum Verb::Kind;
    constexpr bool for_mail = true;
    return {{"WATCH", is_one_game, watch, Acts, for_mail},
            {"UNWATCH", fits_unwatch, unwatch, Acts, for_mail},
            {"DIGEST", is_on_or_off, digest, Acts, for_mail},
            {"PROTECT", is_nothing, protect, Open, for_mail},
            {"UNPROTECT", is_nothing, unprotect, Acts, for_mail},
            {"LOGIN", is_nothing, login},
            {"HELP", [](std::string_view arguments) { return words(arguments).size() < 2; },
             [](Conversation& talk, std::string_view /*arguments*/) {
                 talk.say_template("mail/help.txt", render::rules_view(talk.update));
             },
             Open}};
}

}  // namespace chesshive::robot
