// What a node keeps of credits for itself: the purchases that it may yet refund.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::modes::credits {

store::LocalTables credit_tables();

}  // namespace chesshive::modes::credits
