// What a person may do in a duel. The verbs and the list of actions both ask here.
#pragma once

#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

// The side for which a player may act at this node, in a duel that is being played.
Result<Color, Refusal> own_side(const ReadTransaction& state, const node::Game& game,
                                const Player& player);

// Their seat, or the one that they are invited to.
std::optional<Color> side_in(const ReadTransaction& state, const Duel& duel, const Player& player);

// Other nodes know the person who is challenged only by the name in the challenge.
Player name_to_answer_by(const Duel& duel, const Player& player);
// That of an invitation names nobody.
hive::Entry entry_to_decline(const ReadTransaction& state, const Duel& duel);

// For a challenge that waits. To accept twice is no fault.
std::optional<Refusal> refusal_to_accept(const ReadTransaction& state, const Duel& duel,
                                         const Player& player);
// Whether it waits, is open to them, and lacks their acceptance.
bool may_accept(const ReadTransaction& state, const Duel& duel, const Player& player);
std::optional<Refusal> refusal_to_decline(const ReadTransaction& state, const Duel& duel,
                                          const Player& player);

std::optional<Refusal> refusal_to_withdraw(const ReadTransaction& state, const Duel& duel,
                                           const Player& player);
std::optional<Refusal> refusal_of_rematch(const ReadTransaction& state, const node::Game& game,
                                          const Player& player);

// These two are for somebody with a seat here, in a duel that is being played.
std::optional<Refusal> refusal_to_abort(const Duel& duel);
std::optional<Refusal> refusal_to_give_time(const ReadTransaction& state, const Duel& duel,
                                            Color side);

constexpr Reason is_blocked{"duel.blocked", Obstacle::Rule};
constexpr Reason against_oneself{"duel.yourself"};

}  // namespace chesshive::modes::duels
