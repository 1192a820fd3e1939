// Opening a database of any earlier format, and the tables that are derived from its log.
#pragma once

#include "store/db/migrations.hpp"

namespace chesshive::store {

// Refuses, without changing it, a file that is not ours or is from a newer version.
void bring_up_to_date(Database& database, Database::Open open);

// Takes the steps that are due, all or none. Tables that are not among these are left as they are.
void migrate(Database& database, std::span<const LocalTables> all);

// Raise it when a rule changes that fills the derived tables, so that every node fills them again.
constexpr int derived_version = 1;

// The script that makes the derived tables which no mode owns.
std::string_view derived_schema();

// Leaves every derived table empty, to be filled again from the log.
void reset_derived_tables(Database& database);
// Runs a script, having dropped each table or view whose CREATE begins a line of it.
void create_anew(Database& database, std::string_view script);

}  // namespace chesshive::store
