// The tournaments, and one of them with its bracket or cross-table.
#include "door/screens.hpp"
#include "modes/tournaments/tournaments.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::tournaments {
namespace {

using door::Caller;
using door::Frame;

// One key opens each.
constexpr std::size_t tournaments_offered = 9;

Frame tournament_frame(Caller& caller, const ReadTransaction& state, const std::string& id) {
    const commands::Fields fields{{{"tournament_id", id}}};
    const auto report = *caller.report(state, "tournament show", fields);
    Frame frame{caller.ask(state, "TOURNAMENT", {id})};
    if (report["status"] == "playing") {
        frame.hint = caller.templates.phrase("door.hint.tournament");
    } else if (report["status"] == "open") {
        const bool is_in = report.value("has_entered", false);
        frame.choices.push_back(
            {is_in ? 'L' : 'E', is_in ? "leave" : "enter", [&caller, is_in, fields] {
                 caller.give(is_in ? "tournament withdraw" : "tournament enter", fields);
             }});
    }
    return frame;
}

door::ScreenPtr tournament_screen(const std::string& id, Caller& caller) {
    return text_screen(caller, [&caller, id](const ReadTransaction& state) {
        return tournament_frame(caller, state, id);
    });
}

door::ScreenPtr tournaments_screen(Caller& caller) {
    return text_screen(caller, [&caller](const ReadTransaction& state) {
        auto all = *caller.report(state, "tournament list");
        Frame frame;
        Json rows = Json::array();
        for (std::size_t index = 0; index < std::min(all.size(), tournaments_offered); ++index) {
            rows.push_back(render::merged(all[index], {{"number", index + 1}}));
            const std::string id = all[index]["tournament_id"];
            frame.choices.push_back(caller.opening(static_cast<char>('1' + index), "open",
                                                   std::bind_front(tournament_screen, id)));
        }
        frame.body = caller.templates.render(
            "door/tournaments.txt", render::merged(caller.colours(), {{"rows", std::move(rows)}}));
        return frame;
    });
}

}  // namespace

void Tournaments::add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const {
    keys.push_back(caller.opening('E', "tournaments", tournaments_screen));
}

}  // namespace chesshive::modes::tournaments
