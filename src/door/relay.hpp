// The door for a BBS that runs as another Unix user. A listener, which owns the home, holds each
// visit; the BBS's end says who is calling and then copies bytes, over a Unix socket.
#pragma once

#include <functional>

#include "door/drop_file.hpp"
#include "door/terminal.hpp"

namespace chesshive::door {

struct Arrival {
    DropFile drop;
    bool is_from_drop_file = true;    // if not, the sysop has named the player
    bool is_only_for_notice = false;  // of what waits for them, as they log on
};

// Holds one visit. It calls `accept` once nothing can refuse the caller, before it writes to them.
using Host = std::function<void(const Arrival& arrival, const std::function<void()>& accept)>;

// Hosts each visit in a process of its own. Only our own user and those named may call.
[[noreturn]] void listen_for_callers(const Path& socket, const std::vector<std::string>& users,
                                     const std::function<void()>& on_listening, const Host& host);

// Returns when the visit is over. A refusal is thrown as the listener's own Failure.
void relay_caller(const Path& socket, const Arrival& arrival);

}  // namespace chesshive::door
