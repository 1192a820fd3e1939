// The form of those who have moved in the week: their moves in it, and their streak. It is kept for
// one day, whose rankings then need not read every such player. Any other day takes longer.
#pragma once

#include "store/derived/streaks.hpp"

namespace chesshive::store {

constexpr Day week_start(Day today) {
    return today - std::chrono::days{6};
}

void keep_form_for(Database& database, Day today);

// Call it once the player's days are counted.
void renew_form(Database& database, PlayerId player);

// Rows of a player and their score, the best first.
Rows best_of_week(const Database& database, Day today, int places);
Rows best_streaks(const Database& database, Day today, int places);

// With those who have moved only in games that are not ranked.
int all_players_of_week(const Database& database, Day today);

}  // namespace chesshive::store
