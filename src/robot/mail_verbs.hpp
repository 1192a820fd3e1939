// The commands by which a player protects their name. They mean nothing but by mail.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::robot {

// They expect the sender to be among the readers.
commands::Verbs mail_verbs();

}  // namespace chesshive::robot
