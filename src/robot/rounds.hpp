// The mail that people have subscribed to: a digest each day, and alerts at once.
#pragma once

#include "node/write_transaction.hpp"
#include "render/templates.hpp"

namespace chesshive::robot {

// To one person. What happens after that waits for the next day.
constexpr int alerts_per_day = 8;

void send_digests(node::WriteTransaction& update, render::Templates& templates);
// At most one to each person, with all that concerns them.
void send_alerts(node::WriteTransaction& update, render::Templates& templates);

// What the modes have to tell people of their own games and money.
void send_dispatches(node::WriteTransaction& update, render::Templates& templates);

}  // namespace chesshive::robot
