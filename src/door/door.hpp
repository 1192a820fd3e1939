// A caller's visit, from the first screen to the goodbye.
#pragma once

#include "door/caller.hpp"
#include "door/terminal.hpp"

namespace chesshive::door {

struct Limits {
    std::optional<Duration> time_left;
    Duration idleness{0};
};

void visit(Caller& caller, Terminal& terminal, const Limits& limits);

// One line on how many games wait for them, held until a key is pressed or for a few seconds.
// Nothing if none does.
void give_notice(const Caller& caller, Terminal& terminal);

}  // namespace chesshive::door
