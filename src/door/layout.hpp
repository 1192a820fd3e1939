// Fits a screen's frame into the lines of the terminal.
#pragma once

#include "door/caller.hpp"

namespace chesshive::door {

struct Layout {
    std::vector<std::string> lines;  // 24, and the prompt goes at the end of the last
    std::size_t prompt_column = 0;
    bool has_room_for_message = true;
};

// Of a screen that has the whole width. A long message takes some of them.
std::size_t body_lines(const Caller& caller);

// `status` has the caller's name, moves and time.
Layout lay_out(const Caller& caller, const Frame& frame, Json status);

}  // namespace chesshive::door
