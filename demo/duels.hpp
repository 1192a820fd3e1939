// The demo's duels, a bet on one of them, and a tournament.
#pragma once

#include "network.hpp"

namespace chesshive::demo {

// Plays the next move of each duel, at its player's own node.
void play_duels(const Network& network, const std::vector<Person>& people);

// Makes the challenges, bets and entries of a day, which is counted from 1.
void arrange_duels(const Network& network, const std::vector<Person>& people, int day);

// What has come of them, a sentence to each.
std::vector<std::string> sum_up_duels(const Network& network, const std::vector<Person>& people);

}  // namespace chesshive::demo
