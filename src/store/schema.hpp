// The tables, and the steps that bring any earlier version of them up to date.
#pragma once

#include "store/database.hpp"

namespace chesshive::store {

// Refuses, without changing it, a file that is not ours or is from a newer version.
void bring_up_to_date(Database& database, Database::Open open);

// Leaves every derived table empty, to be filled again from the log.
void reset_derived_tables(Database& database);

}  // namespace chesshive::store
