// What keeps a small hive's games moving: a position that has waited is free for anyone to play.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::node {

// Nothing for a game that costs no daily moves, has ended or has not begun, or if the rule is off.
std::optional<Time> free_from(const ReadTransaction& state, const Game& game);
bool is_free(const ReadTransaction& state, const Game& game);

// Whether somebody who made the last move of every game has waited half as long. They may then play
// on, for a daily move, so that a call a little earlier than yesterday's never finds all games
// barred.
bool is_left_alone(const ReadTransaction& state, const Game& game, const Player& player);

// Games by moves before games by vote, this node's boards of the day first, then the furthest.
std::vector<GameId> furthest_first(const ReadTransaction& state, std::vector<GameId> games);

}  // namespace chesshive::node
