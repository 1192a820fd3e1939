// A run with its calls to the mailer: by the schedule, or soon after a move or the arrival of mail.
#pragma once

#include "cli/home.hpp"

namespace chesshive::cli {

void run_on_schedule(const Call& call);

// Returns at once. One run follows in the background, however often it is asked for meanwhile.
void run_soon(const Call& call);
// The same from the door or the server, which a run must not be forked from.
void ask_for_a_run(const Call& call);

}  // namespace chesshive::cli
