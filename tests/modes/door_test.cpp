// Every screen that the door's keys lead to can be drawn, whoever is calling.
#include <set>

#include "door/screens.hpp"
#include "modes_fixtures.hpp"
#include "node/players/people.hpp"

namespace chesshive::sim {
namespace {

// Presses each key of the top screen, and of those that it opens. Gives the names of the keys.
std::set<std::string> press_every_key(door::Caller& caller, int depth) {
    const auto screens = caller.screens;
    const auto frame = screens.back()->draw(caller.read());
    std::set<std::string> pressed;
    for (const auto& choice : depth > 0 ? frame.choices : std::vector<door::Choice>{}) {
        INFO(choice.name);
        CHECK(!caller.templates.phrase("door.key." + choice.name).empty());
        choice.act();
        pressed.insert(choice.name);
        if (caller.screens.size() >= screens.size()) {
            pressed.merge(
                press_every_key(caller, caller.screens.size() > screens.size() ? depth - 1 : 0));
        }
        caller.screens = screens;
    }
    return pressed;
}

TEST_CASE_METHOD(Alone,
                 "every key of the door works, for a player and for somebody who only watches") {
    const std::string name = GENERATE("Ann", "");
    REQUIRE(world.order(world.arbiter(), "tournament create",
                        {{{"name", "Spring Cup"}, {"starts", format_time(world.now + 3h)}}}));
    REQUIRE(api("Bob", "command", {{"line", "CHALLENGE"}})["success"] == true);
    world.pass(1h);

    auto& node = world.arbiter().node;
    door::Caller caller{node, templates, {name, node::bbs_address(node.settings)}};
    caller.open(home_screen(caller));
    const auto pressed = press_every_key(caller, 3);
    for (const char* const key : {"club", "challenge", "enter", "flip"}) {
        CHECK(pressed.count(key) == 1);
    }
}

}  // namespace
}  // namespace chesshive::sim
