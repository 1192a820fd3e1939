// The count of the votes for one ply. Every node that holds the same votes makes the same count.
#pragma once

#include <span>

#include "modes/vote/votes.hpp"

namespace chesshive::modes {

struct Choice {
    chess::Move move;
    std::vector<CastVote> voters;  // the earliest first
};

struct Ballot {
    // The choice for which the player's vote stands, if any.
    const Choice* choice_of(const hive::Player& player) const;
    int votes() const;

    // The leader first. A tie goes to the move that was proposed first.
    std::vector<Choice> choices;
    // When its window began. Nothing while there is no vote.
    std::optional<Time> opened;
};

// The votes are in order, and a player's later one replaces their earlier. The window runs from
// the seal of the ply before if a vote came within it, and otherwise from the first vote.
Ballot count_votes(const chess::Position& position, std::span<const CastVote> votes,
                   std::optional<Time> sealed, Duration window);

}  // namespace chesshive::modes
