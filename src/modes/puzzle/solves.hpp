// Who has solved each puzzle, by its name, and the totals that the leaderboards rank.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes {

std::string_view solves_tables();
void file_solve(store::Database& tables, const std::string& puzzle,
                const store::StoredEntry& entry);

// Each person counts once.
int count_solvers(const node::ReadTransaction& state, const std::string& puzzle);
std::vector<hive::Byline> first_solvers(const node::ReadTransaction& state,
                                        const std::string& puzzle);
bool has_solved(const node::ReadTransaction& state, const std::string& puzzle,
                const hive::Player& player);

void rank_solvers(const node::ReadTransaction& state, int places, store::Leaderboards& to);

}  // namespace chesshive::modes
