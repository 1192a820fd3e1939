// Who is on now, in the door and on the pages together.
#pragma once

#include "modes/live/live_game.hpp"

namespace chesshive::modes::live {

struct OnNow {
    Player player;
    int rating = 0;  // in the club
};

// Each person once, by name.
std::vector<OnNow> callers_on_now(const ReadTransaction& state);

// Charges the clock, and notes that the player of this side is here by this way in.
void note_presence(WriteTransaction& update, LiveGame& game, Color side);

}  // namespace chesshive::modes::live
