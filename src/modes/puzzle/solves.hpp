// Who has solved each day's puzzle, and the totals that the leaderboards rank.
#pragma once

#include "node/state.hpp"

namespace chesshive::modes {

std::string_view solves_tables();
void file_solve(store::Database& tables, const store::Filed& entry);

// Each person once, the first first.
std::vector<hive::Byline> solvers_of(const node::State& state, const std::string& day);
bool has_solved(const node::State& state, const std::string& day, const hive::Player& player);

void rank_solvers(const node::State& state, int places, store::Leaderboards& to);

}  // namespace chesshive::modes
