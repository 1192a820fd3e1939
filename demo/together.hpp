// What the demo's people do besides moving: they vote, take sides, talk and solve the puzzle.
#pragma once

#include "network.hpp"

namespace chesshive::demo {

// Mails the commands of a day, which is counted from 1.
void take_part(Network& network, const std::vector<Person>& people, int day);

// Of those commands, the votes alone.
void cast_votes(Network& network, const std::vector<Person>& people, int day);

// What has come of them at a node, a sentence to each mode.
std::vector<std::string> sum_up(const Network& network, const Board& board);

}  // namespace chesshive::demo
