// A live game's clock. It runs only while its players can reach the node, which the doors and the
// server each show by a heartbeat.
#pragma once

#include "modes/live/live_game.hpp"

namespace chesshive::modes::live {

// The way in whose heartbeat the game needs: the server's if either player is on the pages, or else
// any door's. A game that is played at the command line needs none.
node::Way host_of(const LiveGame& game);

// Whether the side to move is being charged just now.
bool is_running(const ReadTransaction& state, const LiveGame& game);
Milliseconds time_left(const ReadTransaction& state, const LiveGame& game, Color side);

// Takes the time that has passed from the side to move. It must come before any change of the turn,
// or of what the clock depends on.
void charge(const ReadTransaction& state, LiveGame& game);
// Says whether it has ended the game.
bool end_if_late(const ReadTransaction& state, LiveGame& game);
// For how long no clock of its host's has run.
Milliseconds outage_of(const ReadTransaction& state, const LiveGame& game);

bool is_heartbeat_due(const ReadTransaction& state);
// Notes that this way in is up, and writes the end of each game whose time has run out. After an
// outage, or a restart however quick, each player has a while to come back.
void beat(WriteTransaction& update, bool is_a_restart = false);

}  // namespace chesshive::modes::live
