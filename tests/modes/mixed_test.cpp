// Hives in which only some nodes know a mode.
#include "modes/all/modes.hpp"
#include "simulator/scenarios.hpp"
#include "support/catch.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE("nodes with and without any one mode agree on the classic games, under either arbiter") {
    const auto lacking = GENERATE(range(std::ptrdiff_t{0}, std::ssize(modes::make_all())));
    const std::size_t older = GENERATE(0, 1);
    CAPTURE(modes::make_all().at(lacking)->name(), older);
    Conditions conditions{.nodes = 3,
                          .moves_per_day = 20,
                          .poll = std::chrono::hours{1},
                          .faults = {.loss = 5, .duplicates = 5},
                          .commands_per_day = 30};
    conditions.modes_at = [&](std::size_t station, std::uint64_t /*seed*/) {
        auto known = modes::make_all();
        if (station == older) {
            known.erase(known.begin() + lacking);
        }
        return known;
    };
    // It throws unless they come to agree.
    const auto figures = simulate(
        {"mixed", conditions, [](World& world) { world.pass(std::chrono::days{3}); }}, lacking + 1);
    CHECK(figures.moves > figures.displaced + 20);
}

}  // namespace
}  // namespace chesshive::sim
