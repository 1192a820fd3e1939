// A hive of one BBS and three people, who call once a day and play where they are led.
#pragma once

#include "network.hpp"

namespace chesshive::demo {

struct Happening {
    int day = 0;
    std::string text;
};

// For three weeks. Throws unless they finish games.
std::vector<Happening> play_small_board(Network network);

}  // namespace chesshive::demo
