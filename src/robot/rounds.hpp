// The mail that answers nothing: a digest each day, alerts at once, and letters about one's own
// affairs.
#pragma once

#include "node/write_transaction.hpp"
#include "render/templates.hpp"

namespace chesshive::robot {

// To one person. What happens after that waits for the next day.
constexpr int alerts_per_day = 8;

void send_digests(WriteTransaction& update, Templates& templates);
// At most one to each person, with all that concerns them.
void send_alerts(WriteTransaction& update, Templates& templates);

// One for each person and subject.
void send_letters(WriteTransaction& update, Templates& templates);

}  // namespace chesshive::robot
