// An arbiter that has lost mail, or restored a backup, may lack entries, even seals of its own. It
// seals nothing until it has them, or it could contradict itself.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::modes {

// A mode that asks `is_catching_up` has these among its own.
store::LocalTables catching_up_tables();

// Whether the reports show entries of the mode that are missing here. That holds for two days at
// most, so that no member can stop play.
bool is_catching_up(WriteTransaction& update, const std::string& mode,
                    std::span<const hive::Report> reports);

}  // namespace chesshive::modes
