#include "modes/tournaments/entrants.hpp"

#include "../shuffled_fixture.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(Shuffled, "the entrants are those who have not left where they entered") {
    for (int seed = 0; seed < 20; ++seed) {
        INFO("seed " << seed);
        random.seed(seed);
        const std::string id = "C0000" + std::to_string(10 + seed);
        for (int count = 0; count < 15; ++count) {
            add({"tournaments", any_word("enter leave"), id, anyone()}, 1 + random() % 2);
        }
        deliver();

        const node::ReadTransaction state{world.arbiter().node};
        std::vector<hive::Byline> wanted;
        for (const auto& entry : state.store.entries.on("tournaments", id)) {
            const auto found = std::ranges::find(wanted, entry.byline().key(), &hive::Byline::key);
            if (entry.type == "enter" && found == wanted.end()) {
                wanted.push_back(entry.byline());
            } else if (entry.type == "leave" && found != wanted.end() &&
                       found->node == entry.node) {
                wanted.erase(found);
            }
        }
        CHECK(modes::tournaments::entrants_of(state, id, 9) == wanted);
        CHECK(modes::tournaments::count_entrants(state, id) == std::ssize(wanted));
    }
}

}  // namespace
}  // namespace chesshive::sim
