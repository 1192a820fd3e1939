// The commands that choose what somebody is told of.
#include "base/text.hpp"
#include "commands/own_verbs.hpp"
#include "node/local_time.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"
#include "render/notifications.hpp"

namespace chesshive::commands {
namespace {

using store::Channel;

void subscribe(WriteTransaction& update, const store::MailUser& user, Channel channel, bool is_on) {
    auto& bookmarks = update.store.bookmarks;
    update.store.mail_users.save(user);
    update.settle();
    if (!is_on) {
        bookmarks.remove(user.person, channel);
    } else if (!bookmarks.find(user.person, channel)) {
        render::mark_read(update, identify(update, user.player), channel);
    }
}

struct Watch {
    static constexpr auto proof = Proof::Always;

    static std::optional<Watch> read(Sentence sentence) {
        const auto id = sentence.take_game();
        return id && sentence.arguments.empty() ? std::optional{Watch{*id}} : std::nullopt;
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_shared_game(update, id);
        if (!game) {
            return game.error();
        }
        update.store.mail_users.set_watching(actor.player, game->id, !game->end);
        return Success{game->end ? "robot.watch_over" : "robot.watch",
                       {{"game", game->id},
                        {"digest", mail_user_for(update, actor.player).digest_due.has_value()}}};
    }

    GameId id;
};

struct Unwatch {
    static constexpr auto proof = Proof::Always;

    static std::optional<Unwatch> read(Sentence sentence) {
        if (const auto one = Watch::read(sentence)) {
            return Unwatch{one->id};
        }
        return equal_ignoring_case(sentence.arguments, "ALL") ? std::optional{Unwatch{}}
                                                              : std::nullopt;
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        auto& mail_users = update.store.mail_users;
        for (const auto game :
             id ? std::vector{update.in_full(*id)} : mail_users.watched(actor.player)) {
            mail_users.set_watching(actor.player, game, false);
        }
        return Success{"robot.unwatch", id ? Facts{{"game", *id}} : Facts{}};
    }

    std::optional<GameId> id;  // none for all
};

// A base for the commands that take ON or OFF.
template <class Typed>
struct Switch {
    static constexpr auto proof = Proof::Always;

    static std::optional<Typed> read(Sentence sentence) {
        const std::string word = ascii_upper(sentence.arguments);
        return word == "ON" || word == "OFF" ? std::optional{Typed{{word == "ON"}}} : std::nullopt;
    }

    bool is_on = false;
};

struct SetDigest : Switch<SetDigest> {
    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        auto user = mail_user_for(update, actor.player);
        if (!is_on) {
            user.digest_due.reset();
        } else if (!user.digest_due) {
            user.digest_due = node::local_day(update.settings.timezone, update.now).end;
        }
        subscribe(update, user, Channel::Digest, is_on);
        return settings_of(update, actor.player);
    }
};

struct SetAlerts : Switch<SetAlerts> {
    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        subscribe(update, mail_user_for(update, actor.player), Channel::Alerts, is_on);
        update.store.mail_users.set_quiet(actor.player.key(), !is_on);
        return settings_of(update, actor.player);
    }
};

struct Stop : Bare<Stop> {
    static constexpr auto proof = Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        (void)SetDigest{}.carry_out(update, actor);
        return SetAlerts{}.carry_out(update, actor);
    }
};

}  // namespace

Success settings_of(const ReadTransaction& state, const Player& player) {
    return {"text/mail-settings.txt",
            {{"digest", mail_user_for(state, player).digest_due.has_value()},
             {"alerts", state.store.bookmarks.find(player.key(), Channel::Alerts).has_value()},
             {"quiet", state.store.mail_users.is_quiet(player.key())}}};
}

Verbs subscription_verbs() {
    return {verb_for<Watch>({"WATCH"}), verb_for<Unwatch>({"UNWATCH"}),
            verb_for<SetDigest>({"DIGEST"}), verb_for<SetAlerts>({"NOTIFY"}),
            verb_for<Stop>({"STOP"})};
}

}  // namespace chesshive::commands
