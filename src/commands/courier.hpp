// What a mode writes to people unasked, about what is their own.
#pragma once

#include "hive/outcome.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::commands {

// One mail.
struct Dispatch {
    hive::Player to;
    std::vector<hive::Success> successes;
    std::optional<hive::GameId> board{};  // which a bare move may answer
};

// Everyone does until they turn their alerts off.
bool wants_dispatches(const node::ReadTransaction& state, const hive::Player& player);

}  // namespace chesshive::commands
