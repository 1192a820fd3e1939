// The tournaments, and one of them with its bracket or cross-table.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "door/screens.hpp"

namespace chesshive::door {
namespace {

// One key opens each.
constexpr std::size_t tournaments_offered = 9;

Frame tournament_frame(Caller& caller, const node::ReadTransaction& state, const std::string& id) {
    const auto report = *verb_of(caller.verbs, "TOURNAMENT")
                             ->read({id})
                             .value()
                             .report({state, caller.templates, caller.player});
    Frame frame{caller.ask(state, "TOURNAMENT", id)};
    if (report["status"] == "playing") {
        frame.hint = caller.templates.phrase("door.hint.tournament");
    } else if (report["status"] == "open") {
        const bool is_in = report["has_entered"] == true;
        frame.choices.push_back(
            {is_in ? 'L' : 'E', is_in ? "leave" : "enter",
             [&caller, is_in, id] { caller.give_line((is_in ? "LEAVE " : "ENTER ") + id); }});
    }
    return frame;
}

}  // namespace

ScreenPtr tournaments_screen(Caller& caller) {
    return text_screen(caller, [&caller](const node::ReadTransaction& state) {
        auto all = *verb_of(caller.verbs, "TOURNAMENTS")
                        ->from({})
                        .report({state, caller.templates, caller.player});
        Frame frame;
        std::vector<render::View> rows;
        for (std::size_t index = 0; index < std::min(all.size(), tournaments_offered); ++index) {
            rows.push_back(render::view_of(all[index]).set("number", index + 1));
            const auto show = std::bind_front(tournament_frame, std::ref(caller));
            frame.choices.push_back(
                {static_cast<char>('1' + index), "open",
                 [&caller, show, id = all[index]["tournament_id"].get<std::string>()] {
                     caller.open(text_screen(caller, [show, id](const node::ReadTransaction& now) {
                         return show(now, id);
                     }));
                 }});
        }
        frame.body = caller.templates.render("door/tournaments.txt",
                                             caller.colours().set("rows", std::move(rows)));
        return frame;
    });
}

}  // namespace chesshive::door
