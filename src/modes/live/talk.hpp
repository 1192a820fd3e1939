// What the two players of a live game say to each other. Nobody else is shown it.
#pragma once

#include "modes/live/live_game.hpp"

namespace chesshive::modes::live {

struct Said {
    Color side = Color::White;
    std::string text;
};

// The oldest first.
std::vector<Said> talk_in(const ReadTransaction& state, GameId game);
Outcome say(WriteTransaction& update, const LiveGame& game, Said said);

void forget_old_talk(WriteTransaction& update);

}  // namespace chesshive::modes::live
