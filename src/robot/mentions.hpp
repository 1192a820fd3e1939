// Which of a mail's orders the games that it speaks of and quotes may bear on.
#pragma once

#include "robot/orders.hpp"

namespace chesshive::robot {

// Each order has what stands between it and the one before, and `after` has what follows the last.
// They are given whatever else may be about them, so that in doubt the robot asks.
void share_out_mentions(std::vector<Order>& orders, const Order& after);

}  // namespace chesshive::robot
