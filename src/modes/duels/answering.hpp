// What a node does unasked about a challenge that waits.
#pragma once

#include "hive/limits.hpp"
#include "modes/duels/duel.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::duels {

// After which a challenge lapses.
constexpr std::chrono::days challenge_life{7};

// By its stamp. Its own node goes by usable time, and so may be later.
inline Time lapse_of(const Challenge& challenge) {
    return std::min(challenge.challenger.time + challenge_life,
                    Time{Duration{hive::limits::unix_time}});
}

// The entries that are due: to start it, end it, or make one game of it and another that crossed
// it.
std::vector<hive::Entry> due_to_a_challenge(WriteTransaction& update, const Duel& duel);

// These are of the challenges that were made here. The first starts its timer, if it must.
Duration time_until_lapse(WriteTransaction& update, GameId game);
std::vector<GameId> lapsed_challenges(const ReadTransaction& state);
void forget_lapse(WriteTransaction& update, GameId game);

}  // namespace chesshive::modes::duels
