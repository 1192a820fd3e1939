// The steps that make the permanent and local tables. A released step is never edited, so none may
// use code that could change.
#pragma once

#include <span>

#include "store/db/database.hpp"

namespace chesshive::store {

using Migration = void (*)(Database& database);

// Step n takes format n to n + 1.
std::span<const Migration> migrations();

}  // namespace chesshive::store
