#include "robot/mail_verbs.hpp"

#include "base/text.hpp"
#include "node/local_time.hpp"
#include "robot/player_key.hpp"

namespace chesshive::robot {
namespace {

using commands::Sentence;
using hive::Deed;
using hive::Outcome;
using node::Actor;
using node::Update;

store::Reader reader_of(const Update& update, const Actor& actor) {
    return update.store.readers.find(actor.player.key()).value();
}

struct Watch {
    static std::optional<Watch> read(Sentence sentence) {
        const auto id = commands::take_game(sentence.arguments);
        return id && sentence.arguments.empty() ? std::optional{Watch{*id}} : std::nullopt;
    }

    Outcome carry_out(Update& update, const Actor& actor) const {
        const auto game = find_game(update, id);
        if (!game) {
            return game.error();
        }
        update.store.readers.set_watching(actor.player, id, !game->end);
        return Deed{game->end ? "robot.watch_over" : "robot.watch",
                    {{"game", id}, {"digest", reader_of(update, actor).digest_due.has_value()}}};
    }

    hive::GameId id;
};

struct Unwatch {
    static std::optional<Unwatch> read(Sentence sentence) {
        if (const auto one = Watch::read(sentence)) {
            return Unwatch{one->id};
        }
        return equal_ignoring_case(sentence.arguments, "ALL") ? std::optional{Unwatch{}}
                                                              : std::nullopt;
    }

    Outcome carry_out(Update& update, const Actor& actor) const {
        auto& readers = update.store.readers;
        for (const auto game : id ? std::vector{*id} : readers.watched(actor.player)) {
            readers.set_watching(actor.player, game, false);
        }
        return Deed{"robot.unwatch", id ? hive::Facts{{"game", *id}} : hive::Facts{}};
    }

    std::optional<hive::GameId> id;  // none for all
};

struct SetDigest {
    static std::optional<SetDigest> read(Sentence sentence) {
        const std::string word = ascii_upper(sentence.arguments);
        return word == "ON" || word == "OFF" ? std::optional{SetDigest{word == "ON"}}
                                             : std::nullopt;
    }

    Outcome carry_out(Update& update, const Actor& actor) const {
        auto reader = reader_of(update, actor);
        if (!is_on) {
            reader.digest_due.reset();
        } else if (!reader.digest_due) {
            reader.digest_due = node::local_day(update.settings.timezone, update.now).end;
            reader.digest_mark = update.store.games.last_ending();
        }
        update.store.readers.save(reader);
        return Deed{is_on ? "robot.digest_on" : "robot.digest_off"};
    }

    bool is_on = false;
};

// The headers that steer a reply through a gateway are the sender's to choose, so a forger could
// have the key sent to themselves.
struct Protect : commands::Bare<Protect> {
    Outcome carry_out(Update& update, const Actor& actor) const {
        if (actor.contact.gateway) {
            return Deed{"robot.protect_gated"};
        }
        auto reader = reader_of(update, actor);
        const bool is_in_use = reader.key && reader.key_in_use;
        if (!reader.key) {
            reader.key = draw_key(update.node);
            update.store.readers.save(reader);
        }
        return Deed{"mail/key.txt", {{"key", *reader.key}, {"in_use", is_in_use}}};
    }
};

struct Unprotect : commands::Bare<Unprotect> {
    Outcome carry_out(Update& update, const Actor& actor) const {
        auto reader = reader_of(update, actor);
        reader.key.reset();
        reader.key_in_use = false;
        update.store.readers.save(reader);
        return Deed{"robot.unprotect"};
    }
};

}  // namespace

commands::Verbs mail_verbs() {
    using commands::verb_for;
    return {verb_for<Watch>({"WATCH"}), verb_for<Unwatch>({"UNWATCH"}),
            verb_for<SetDigest>({"DIGEST"}),
            verb_for<Protect>({.word = "PROTECT", .needs_no_key = true}),
            verb_for<Unprotect>({"UNPROTECT"})};
}

}  // namespace chesshive::robot
