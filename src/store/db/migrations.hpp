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

// Local tables that have a version of their own, such as a mode's: the number of steps taken.
struct LocalTables {
    std::string_view name;
    std::vector<Migration> steps;
};

// Formats 1 and 2 kept much in one table of texts, `memos`. This removes those of one kind, and
// gives them by their keys. The table goes with its last row, so it stays for as long as it holds
// anything of a mode that the program lacks.
std::map<std::string, std::string> take_memos(Database& database, std::string_view kind);

// For a step that carries over what a mode had told somebody, so that they are not told again.
void record_as_mailed(Database& database, std::string_view subject, std::string_view key,
                      std::string_view token);

}  // namespace chesshive::store
