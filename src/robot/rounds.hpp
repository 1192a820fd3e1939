// The mail that answers nothing: the news, a digest each day, alerts at once, and letters about
// one's own affairs.
#pragma once

#include "node/write_transaction.hpp"
#include "render/templates.hpp"

namespace chesshive::robot {

// To one person. What happens after that waits for the next day.
constexpr int alerts_per_day = 8;

void send_what_is_due(WriteTransaction& update, Templates& templates);

}  // namespace chesshive::robot
