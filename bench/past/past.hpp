// A long past for a hive of one, and the commands that are timed after it.
#pragma once

#include "node/node.hpp"

namespace chesshive::past {

// The kinds are votes, comments, solves, bets, duels, players, crowd and rivals. Of the first four,
// half are spread over earlier days, and half are where the command acts: in one ballot, game,
// puzzle or pool. Players are spread over 80 days, and a crowd has all moved on the last. Rivals
// each accept one challenge, and each has a start.
struct Shape {
    std::string kind;
    int count = 0;
    int a_day = 250;
    int moves = 20'000;  // that the players share
};

// It ends at the node's present time.
void fill(node::Node& node, const Shape& shape);

// A packet with one command for the robot, which adds to that kind. Each takes another number.
std::string request(node::Node& node, std::string_view kind, int number);

}  // namespace chesshive::past
