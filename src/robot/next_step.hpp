// What the robot's answer ends with: the game that waits next.
#pragma once

#include "commands/reply.hpp"

namespace chesshive::robot {

// The whole text of an answer, which begins with the notices that have waited for the person.
// `view` may hold more for its template.
std::string with_next_step(WriteTransaction& update, commands::Reply& reply, Json view);

// The same with no next step, for an answer that asks for a YES.
std::string as_it_is(WriteTransaction& update, const commands::Reply& reply, Json view);

}  // namespace chesshive::robot
