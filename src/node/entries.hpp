// What modes do through the node: post their entries, and have the arbiter seal their games.
#pragma once

#include "node/update.hpp"

namespace chesshive::node {

// It is stamped after the player's earlier entries on its topic, whichever clock stamped those, so
// that their last word is the last.
void post_entry(Update& update, const hive::Entry& entry);

// Seals the line of a game of a series, with its end if it has one.
void seal_in_series(Update& update, hive::GameId game, const hive::Line& line);

// Ends a game of any kind as it stands. It waits, as any seal does, while the reports show play
// that this node lacks.
void seal_ending(Update& update, hive::GameId game, const hive::Ending& end,
                 std::span<const hive::Report> reports);

// Everyone who has had a say in a move of the game, once for each ply.
std::vector<Participant> participants(const State& state, hive::GameId game,
                                      const hive::Line& line);

// Whether the game has ended for good, so that nothing said of it could help a player.
bool is_past_changing(const State& state, hive::GameId game);

}  // namespace chesshive::node
