// Which game or position an order in the mail is for. Where it could be for two, the robot asks.
#pragma once

#include "robot/orders.hpp"

namespace chesshive::robot {

struct Aim {
    const Verb* verb;
    std::string arguments;
    std::optional<store::Shown> board{};
};

// `answered` is what its message replies to.
Result<Aim, Refusal> aim(const ReadTransaction& state, const Verbs& verbs, const Order& order,
                         const store::Showing& answered, const commands::Opponents& opponents);

}  // namespace chesshive::robot
