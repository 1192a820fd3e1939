// The switches for a caller's mail.
#include "commands/own_verbs.hpp"
#include "door/screens.hpp"
#include "node/mail/addressing.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {

ScreenPtr mail_screen(Caller& caller) {
    return text_screen(caller, [&caller](const ReadTransaction& state) {
        const auto formatter = formatter_for(state, caller.templates);
        const auto settings = commands::settings_of(state, caller.player);
        const auto is_on = [&](const char* name) {
            return fact_of<bool>(settings.facts, name).value();
        };
        const auto giving = [&](char key, const char* name, const char* line) {
            return Choice{key, name, [&caller, line] {
                              if (!caller.give_line(line).was_refused()) {
                                  caller.message.clear();
                              }
                          }};
        };
        const auto view = render::merged(
            caller.colours(),
            {{"digest", is_on("digest")},
             {"alerts", is_on("alerts")},
             {"settings", formatter.word(settings)},
             {"name", state.masks().name_of(mail_user_for(state, caller.player).player)}});
        Frame frame{.body = caller.templates.render("door/digest.txt", view),
                    .choices = {is_on("digest") ? giving('D', "digest_off", "DIGEST OFF")
                                                : giving('D', "digest_on", "DIGEST ON"),
                                is_on("alerts") ? giving('A', "alerts_off", "NOTIFY OFF")
                                                : giving('A', "alerts_on", "NOTIFY ON")}};
        if (is_on("digest") || !is_on("quiet")) {
            frame.choices.push_back(giving('S', "stop", "STOP"));
        }
        return frame;
    });
}

}  // namespace chesshive::door
