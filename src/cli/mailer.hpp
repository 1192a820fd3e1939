// Calls the uplink with the sysop's mailer command.
#pragma once

#include "cli/home.hpp"

namespace chesshive::cli {

// Does nothing if no mailer is configured. Whatever goes wrong, the mail stays in the outbox.
Result<Done> poll_uplink(Home& home);

}  // namespace chesshive::cli
