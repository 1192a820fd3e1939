// What each kind of posting does. None takes a wallet below nothing, and a pool pays out what it
// holds.
#pragma once

#include "modes/credits/posting.hpp"

namespace chesshive::modes::credits {

// Adds its lines to those of all the postings before it.
void apply(Database& tables, const Placed& placed);

// Divides a sum by these weights. What rounding leaves goes to the first ones, a credit each.
std::vector<Amount> divide(Amount sum, const std::vector<Amount>& weights);

}  // namespace chesshive::modes::credits
