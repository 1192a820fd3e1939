// The challenges that wait for an answer, listed so that no question about them folds a duel.
#pragma once

#include "store/derived/games.hpp"

namespace chesshive::node {
class ReadTransaction;
}  // namespace chesshive::node

namespace chesshive::modes::duels {

std::string_view open_challenge_tables();
// For each duel that has been folded. It has no summary if it no longer exists.
void note_if_open(store::Database& tables, hive::GameId game,
                  const std::optional<store::GameSummary>& summary);

bool is_open_challenge(const node::ReadTransaction& state, hive::GameId game);

// These two give the latest first.
std::vector<hive::GameId> open_challenges(const node::ReadTransaction& state, int most);
std::vector<hive::GameId> challenges_to_anyone(const node::ReadTransaction& state, int most);

std::vector<hive::GameId> challenges_accepted_by(const node::ReadTransaction& state,
                                                 const std::string& person);

// These two are of the challenges that were made at this node.
int count_open_here(const node::ReadTransaction& state);
// In either direction, so that a wrong clock holds none open.
std::vector<hive::GameId> open_here_for(const node::ReadTransaction& state, Duration at_least);

}  // namespace chesshive::modes::duels
