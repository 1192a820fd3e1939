// What proves who somebody is. A backup must not bring back any that has since been changed, spent
// or given up.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

// Attaches the database that a restored one replaces, under the name `replaced`. False unless it
// is the same home's, in the same format, and no older.
bool attach_replaced(Database& restored, const Path& path);

enum class SecretsFrom { Nowhere, Replaced };

// Removes every secret from a restored database, and puts the present ones there if they are known.
void replace_secrets(Database& restored, SecretsFrom source);

}  // namespace chesshive::store
