// Takes in each file of the inbound, in one transaction, and only then removes it.
#pragma once

#include "node/node.hpp"

namespace chesshive::node {

// Netmail for the robot is queued, to be answered once all the echomail is in.
void toss(Node& node);

// Moves a file from the inbound to bad/, and tells the sysop why.
void reject(Node& node, const std::string& file, std::string_view cause);

}  // namespace chesshive::node
