// The digest, and the switches for a caller's mail.
#include "commands/digest.hpp"
#include "door/screens.hpp"
#include "node/mail/addressing.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {

ScreenPtr digest_screen(Caller& caller, store::Bookmark since) {
    return text_screen(caller, [&caller, since = std::move(since)](const ReadTransaction& state) {
        const auto has = [&](store::Channel channel) {
            return state.store.bookmarks.find(caller.player.key(), channel).has_value();
        };
        const bool has_digest = has(store::Channel::Digest);
        const bool has_alerts = has(store::Channel::Alerts);
        commands::Reply reply{state, caller.templates, caller.player};
        reply.say_template(
            "door/digest.txt",
            render::merged(
                caller.colours(),
                {{"digest", has_digest},
                 {"alerts", has_alerts},
                 {"name", state.masks().name_of(mail_user_for(state, caller.player).player)}}));
        tell_digest(reply, since, {});
        const auto sending = [&](const char* line) {
            return [&caller, line] { caller.give_line(line); };
        };
        return Frame{.body = answer_with(reply).text,
                     .choices = {{'D', has_digest ? "digest_off" : "digest_on",
                                  sending(has_digest ? "DIGEST OFF" : "DIGEST ON")},
                                 {'A', has_alerts ? "alerts_off" : "alerts_on",
                                  sending(has_alerts ? "NOTIFY OFF" : "NOTIFY ON")}}};
    });
}

}  // namespace chesshive::door
