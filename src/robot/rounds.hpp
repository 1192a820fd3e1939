// The mail that each run sends when it is due: the post for people, notifications and digests.
#pragma once

#include "node/write_transaction.hpp"
#include "render/templates.hpp"

namespace chesshive::robot {

void send_what_is_due(WriteTransaction& update, Templates& templates);

}  // namespace chesshive::robot
