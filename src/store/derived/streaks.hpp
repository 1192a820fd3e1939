// Keeps up the days on which each player has moved, and their runs of days in a row.
#pragma once

#include <map>

#include "store/db/database.hpp"

namespace chesshive::store {

using PlayerId = std::int64_t;

// Adds moves to a player's days, or with a negative number takes them away.
// The change in the number of each day's players is added to the last.
void count_days(Database& database, PlayerId player, const std::map<Day, int>& moves_by_day,
                std::map<Day, int>& players_by_day);

}  // namespace chesshive::store
