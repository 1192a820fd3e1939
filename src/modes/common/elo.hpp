// The Elo rating, as the club and duels both keep it.
#pragma once

#include <cmath>

namespace chesshive::modes {

constexpr int first_rating = 1400;

// The score is 1 for a win, a half for a draw and 0 for a loss. Between whole ratings nothing falls
// near enough to a half for machines to round it differently.
inline int elo_change(int rating, int opponents, double score) {
    constexpr double k_factor = 32;
    const double expected = 1 / (1 + std::pow(10, (opponents - rating) / 400.0));
    return static_cast<int>(std::lround(k_factor * (score - expected)));
}

}  // namespace chesshive::modes
