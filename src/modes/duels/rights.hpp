// What a person may do in a duel. The verbs and the list of actions both ask here.
#pragma once

#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

// The side for which a player may act at this node, in a duel that is being played.
Result<chess::Color, hive::Refusal> own_side(const node::ReadTransaction& state,
                                             const node::Game& game, const hive::Player& player);

// Other nodes know the person who is challenged only by the name in the challenge.
hive::Player name_to_answer_by(const Duel& duel, const hive::Player& player);

// These two are for a challenge that waits. To accept twice is no fault.
std::optional<hive::Refusal> refusal_to_accept(const node::ReadTransaction& state, const Duel& duel,
                                               const hive::Player& player);
std::optional<hive::Refusal> refusal_to_decline(const node::ReadTransaction& state,
                                                const Duel& duel, const hive::Player& player);

std::optional<hive::Refusal> refusal_to_withdraw(const node::ReadTransaction& state,
                                                 const Duel& duel, const hive::Player& player);
std::optional<hive::Refusal> refusal_of_rematch(const node::ReadTransaction& state,
                                                const node::Game& game, const hive::Player& player);

constexpr hive::Reason against_oneself{"duel.yourself"};

}  // namespace chesshive::modes::duels
