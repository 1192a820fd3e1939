// What the engine has said of games, and how often it has failed on them.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::modes {

store::LocalTables analysis_tables();

}  // namespace chesshive::modes
