// A hive of one BBS and three people, who call once a day and play where they are led.
#pragma once

#include <functional>

#include "network.hpp"

namespace chesshive::demo {

// For three weeks. Throws unless they finish games.
void play_small_board(Network& network,
                      const std::function<void(int day, const std::string&)>& say);

}  // namespace chesshive::demo
