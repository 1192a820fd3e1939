// Takes in each file of the inbound, in one transaction, and only then removes it.
#pragma once

#include "node/node.hpp"

namespace chesshive::node {

// Netmail for the robot is queued, to be answered once all the echomail is in.
void toss(Node& node);

}  // namespace chesshive::node
