// The demo's duels: three that are played out, one that goes on, and a challenge that is still
// open.
#pragma once

#include "network.hpp"

namespace chesshive::demo {

// Plays the next move in each of a person's duels that has a script, at their own node.
void play_duels(const Network& network, const std::vector<Person>& people);

// Makes and accepts the challenges of a day, which is counted from 1.
void arrange_duels(const Network& network, const std::vector<Person>& people, int day);

std::string sum_up_duels(const Network& network, const Board& board);

}  // namespace chesshive::demo
