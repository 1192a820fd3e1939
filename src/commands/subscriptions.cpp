// The commands that choose what somebody is told of.
#include "base/text.hpp"
#include "commands/courier.hpp"
#include "commands/own_verbs.hpp"
#include "node/addressing.hpp"
#include "node/local_time.hpp"
#include "node/people.hpp"
#include "render/tidings.hpp"

namespace chesshive::commands {
namespace {

using hive::Deed;
using hive::Outcome;
using node::Actor;
using node::Update;
using store::Channel;

void subscribe(Update& update, const store::Reader& reader, Channel channel, bool is_on) {
    auto& bookmarks = update.store.bookmarks;
    update.store.readers.save(reader);
    update.settle();
    if (!is_on) {
        bookmarks.remove(reader.person, channel);
    } else if (!bookmarks.find(reader.person, channel)) {
        bookmarks.set(reader.person, channel,
                      render::bookmark_of(update, identify(update, reader.player)));
    }
}

struct Watch {
    static constexpr auto proof = Proof::Always;

    static std::optional<Watch> read(Sentence sentence) {
        const auto id = sentence.take_game();
        return id && sentence.arguments.empty() ? std::optional{Watch{*id}} : std::nullopt;
    }

    Outcome carry_out(Update& update, const Actor& actor) const {
        const auto game = find_shared_game(update, id);
        if (!game) {
            return game.error();
        }
        update.store.readers.set_watching(actor.player, game->id, !game->end);
        return Deed{game->end ? "robot.watch_over" : "robot.watch",
                    {{"game", game->id},
                     {"digest", reader_for(update, actor.player).digest_due.has_value()}}};
    }

    hive::GameId id;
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

    Outcome carry_out(Update& update, const Actor& actor) const {
        auto& readers = update.store.readers;
        for (const auto game :
             id ? std::vector{update.in_full(*id)} : readers.watched(actor.player)) {
            readers.set_watching(actor.player, game, false);
        }
        return Deed{"robot.unwatch", id ? hive::Facts{{"game", *id}} : hive::Facts{}};
    }

    std::optional<hive::GameId> id;  // none for all
};

// A base for the commands that take ON or OFF.
template <class Typed>
struct Switch {
    static std::optional<Typed> read(Sentence sentence) {
        const std::string word = ascii_upper(sentence.arguments);
        return word == "ON" || word == "OFF" ? std::optional{Typed{{word == "ON"}}} : std::nullopt;
    }

    bool is_on = false;
};

struct SetDigest : Switch<SetDigest> {
    static constexpr auto proof = Proof::Always;

    Outcome carry_out(Update& update, const Actor& actor) const {
        auto reader = reader_for(update, actor.player);
        if (!is_on) {
            reader.digest_due.reset();
        } else if (!reader.digest_due) {
            reader.digest_due = node::local_day(update.settings.timezone, update.now).end;
        }
        subscribe(update, reader, Channel::Digest, is_on);
        return Deed{is_on ? "robot.digest_on" : "robot.digest_off"};
    }
};

struct SetAlerts : Switch<SetAlerts> {
    static constexpr auto proof = Proof::Always;

    Outcome carry_out(Update& update, const Actor& actor) const {
        subscribe(update, reader_for(update, actor.player), Channel::Alerts, is_on);
        update.store.readers.set_quiet(actor.player.key(), !is_on);
        return Deed{is_on ? "robot.alerts_on" : "robot.alerts_off"};
    }
};

}  // namespace

bool wants_dispatches(const node::State& state, const hive::Player& player) {
    return !state.store.readers.is_quiet(player.key());
}

Verbs subscription_verbs() {
    return {verb_for<Watch>({"WATCH"}), verb_for<Unwatch>({"UNWATCH"}),
            verb_for<SetDigest>({"DIGEST"}), verb_for<SetAlerts>({"NOTIFY"})};
}

}  // namespace chesshive::commands
