// Tournaments keep no local table, but release 0.2.0 kept what it had told their entrants.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::modes::tournaments {

store::LocalTables tournament_migrations();

}  // namespace chesshive::modes::tournaments
