// A small board: a few people who call once a day, write to the robot, and play where it leads
// them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace chesshive::sim {

struct Habits {
    std::string_view name;
    int people = 3;
    int moves_per_call = 10;  // at most
    int free_after_hours = 24;
};

std::span<const Habits> known_habits();

struct Pace {
    std::optional<int> first_end;  // the day on which a game was first played to its end
    int finished = 0;
    int abandoned = 0;
    int calls = 0;
    int calls_without_a_move = 0;
};

// Of five weeks.
Pace pace_of(const Habits& habits, std::uint64_t seed);

}  // namespace chesshive::sim
