// A member gets the entries that it has missed, wherever they lie among those that it holds.
#include "modes_fixtures.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(HiveOf<2>, "a gap behind more entries than a sync holds is soon filled") {
    int said = 0;
    const auto comment = [&](int count) {
        for (; count > 0; --count) {
            world.now += 10s;
            obeyed("Player " + std::to_string(++said),
                   "SAY 1 " + join(std::vector<std::string>(200, "ü"), ""));
        }
        world.exchange();
    };
    const auto held_at = [&](std::size_t at) {
        return world[at].store.entries.timeline().since("chat", Time{}).count;
    };
    const int missed = GENERATE(3, 10, 30);
    const int since = GENERATE(62, 63, 64);
    comment(20);
    world.hub.faults.loss = 100;
    comment(missed);
    world.hub.faults.loss = 0;
    comment(since);
    CAPTURE(missed, since);
    REQUIRE(held_at(1) == said - missed);
    world.pass(48h);
    CHECK(held_at(1) == said);
}

}  // namespace
}  // namespace chesshive::sim
