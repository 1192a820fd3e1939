// One seed of every scenario, on a smaller hive. `make soak` runs them at full size.
#include "simulator/scenarios.hpp"
#include "support/catch.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE("the hive agrees again after each scenario") {
    Scenario scenario = GENERATE(from_range(scenarios()));
    CAPTURE(scenario.name);
    auto& conditions = scenario.conditions;
    conditions.nodes = conditions.nodes > 10 ? 20 : std::min(conditions.nodes, 4);
    conditions.moves_per_day = std::min(conditions.moves_per_day, 12);
    const Outcome outcome = simulate(scenario, 1);
    CHECK(outcome.moves > outcome.displaced);
    CHECK((scenario.is_weak_spot || outcome.deepest_rollback <= 6));
}

}  // namespace
}  // namespace chesshive::sim
