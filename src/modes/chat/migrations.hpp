// What a node keeps of talk for itself: what its sysop hides, and the keys of private talk.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::modes {

store::LocalTables chat_tables();

}  // namespace chesshive::modes
