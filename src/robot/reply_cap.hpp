// How many replies the robot sends, so that it joins no loop and floods no address. Nobody can use
// up those that are due to proved mail but its sender.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::robot {

// Counts a reply. Returns how many more this sender may have today, this one included.
int replies_left(WriteTransaction& update, const Actor& sender, bool is_newcomer);

}  // namespace chesshive::robot
