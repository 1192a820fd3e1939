#include "robot/mail_verbs.hpp"

#include "robot/player_key.hpp"

namespace chesshive::robot {
namespace {

using hive::Deed;
using hive::Outcome;
using node::Actor;
using node::Update;

store::Reader reader_of(const Update& update, const Actor& actor) {
    return update.store.readers.find(actor.player.key()).value();
}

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
    return {verb_for<Protect>({.word = "PROTECT", .needs_no_key = true}),
            verb_for<Unprotect>({"UNPROTECT"})};
}

}  // namespace chesshive::robot
