// What can befall a hive, and how it must end: with every member holding the same games.
#pragma once

#include <span>

#include "simulator/world.hpp"

namespace chesshive::sim {

struct Scenario {
    std::string_view name;
    Conditions conditions;
    void (*story)(World& world);
    // Where the rules let a long unsealed line be lost, so that rollback has no bound.
    bool is_weak_spot = false;
};

std::span<const Scenario> scenarios();

struct Figures {
    int moves = 0;
    int displaced = 0;
    double messages_per_day = 0;
    int deepest_rollback = 0;
    // From the last fault until the live boards were equal, and until everything was.
    Duration live_agreement{0};
    Duration full_agreement{0};
};

// Throws if a promise is broken.
Figures simulate(const Scenario& scenario, std::uint64_t seed);

}  // namespace chesshive::sim
