// What the people at this node are told of their duels. A duel's id is the subject.
#pragma once

#include "modes/duels/duel.hpp"
#include "node/notifications.hpp"

namespace chesshive::modes::duels {

// The facts that every phrase about a duel may use, as this side sees it.
Facts facts_of(const Duel& duel, Color side);

// Whether a challenge to the player asks for a late game of theirs again, with the other colours.
bool is_a_rematch(const ReadTransaction& state, const Duel& duel, const Player& player);

// Brings their notifications up to date.
void tell_the_people_here(WriteTransaction& update, const Duel& duel);
// For what an answer is about to show them.
void count_as_told(WriteTransaction& update, const Duel& duel, const Player& player);

// For a duel that is sealed with no result. Its players may have been told of another.
void tell_if_annulled(WriteTransaction& update, GameId game);

}  // namespace chesshive::modes::duels
