// The steps that make the permanent and local tables. A released step is never edited, so none may
// use code that could change.
#pragma once

#include <map>
#include <span>

#include "store/db/database.hpp"

namespace chesshive::store {

using Migration = void (*)(Database& database);

// Step n takes format n to n + 1.
std::span<const Migration> migrations();

// Formats 1 and 2 kept much in one table of texts. This removes those of one kind, and gives them
// by their keys.
std::map<std::string, std::string> take_memos(Database& database, std::string_view kind);

}  // namespace chesshive::store
