// Who has solved each puzzle, by its name, and the totals that the leaderboards rank.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes {

// Each person counts once.
int count_solvers(const ReadTransaction& state, const std::string& puzzle);
std::vector<Byline> first_solvers(const ReadTransaction& state, const std::string& puzzle);
bool has_solved(const Database& tables, const std::string& puzzle, const std::string& person);
std::vector<std::string> solved_by(const ReadTransaction& state, const std::string& person);

}  // namespace chesshive::modes
