// The club's games are in `club_games`, which format 2 of the database made.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::modes {

store::LocalTables club_tables();

}  // namespace chesshive::modes
