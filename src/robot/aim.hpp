// Which position a move in the mail is for. Where it could be for two, the robot asks.
#pragma once

#include "robot/orders.hpp"

namespace chesshive::robot {

struct Aim {
    const Verb* verb;
    std::string arguments;
    std::optional<store::Shown> board{};
};

// Any order but a MOVE stays as it is, with the board that its message answers if there is just
// one.
Result<Aim, Refusal> aim(const ReadTransaction& state, const Verbs& verbs, const Order& order,
                         const store::Showing& answered);

}  // namespace chesshive::robot
