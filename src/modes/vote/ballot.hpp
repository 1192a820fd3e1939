// The count of the votes for a game's next ply. Every node that holds the same votes makes the same
// count. It is kept up one person at a time, so that a vote reads no other.
#pragma once

#include <span>

#include "modes/vote/votes.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes {

struct Choice {
    chess::Move move;
    int votes = 0;
    Byline first_voter;  // of those whose vote stands
};

struct Ballot {
    // The leader first. A tie goes to the move that was proposed first.
    std::vector<Choice> choices;
    // When its window began. Nothing while there is no vote.
    std::optional<Time> opened;
};

constexpr const char* vote_window_rule = "vote_window_hours";
Duration vote_window(const ReadTransaction& state);

std::string_view ballot_tables();

void clear_ballot(Database& tables, GameId game);
// Puts these in place of the person's votes. They are in order, and the last legal one stands.
void count_votes(Database& tables, GameId game, const chess::Position& position,
                 const std::string& person, std::span<const CastVote> votes);

// The window runs from the seal of the ply before if a vote came within it, and otherwise from the
// first vote.
Ballot read_ballot(const ReadTransaction& state, const node::Game& game);
// The arbiter goes by its own timers and by no stamp: one of the turn, and one from the first vote.
node::Timer turn_timer(const node::Game& game);
void start_timers(WriteTransaction& update, const node::Game& game);
// Nothing while there is no vote.
std::optional<Duration> time_left_to_vote(const ReadTransaction& state, const node::Game& game);

// The move for which the player's vote stands, if any.
std::optional<chess::Move> choice_of(const ReadTransaction& state, const node::Game& game,
                                     const Player& player);

// Whether so many names that were never proved here have a vote from this address, its boss or the
// other points of that.
bool has_unproved_voters(const ReadTransaction& state, GameId game, Address address, int count);

}  // namespace chesshive::modes
