// Who has solved each puzzle, by its name, and the totals that the leaderboards rank.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes {

std::string_view solves_tables();
void index_solve(Database& tables, const std::string& puzzle, const StoredEntry& entry);

// Each person counts once.
int count_solvers(const ReadTransaction& state, const std::string& puzzle);
std::vector<Byline> first_solvers(const ReadTransaction& state, const std::string& puzzle);
bool has_solved(const ReadTransaction& state, const std::string& puzzle, const Player& player);

void rank_solvers(const ReadTransaction& state, int places, store::Leaderboards& to);

}  // namespace chesshive::modes
