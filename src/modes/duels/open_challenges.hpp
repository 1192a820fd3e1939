// The challenges that wait for an answer, listed so that no question about them folds a duel.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes::duels {

// On the page, and in the JSON that says which of them a visitor may answer.
constexpr int challenges_listed = 50;

std::string_view open_challenge_tables();
// For each duel that has been folded. It has no summary if it no longer exists.
void note_if_open(Database& tables, GameId game, const std::optional<store::GameSummary>& summary);

bool is_open_challenge(const ReadTransaction& state, GameId game);

// These two give the latest first.
std::vector<GameId> open_challenges(const ReadTransaction& state, int most);
std::vector<GameId> challenges_to_anyone(const ReadTransaction& state, int most);

std::vector<GameId> challenges_by(const ReadTransaction& state, const std::string& key, int most);
std::vector<GameId> challenges_accepted_by(const ReadTransaction& state, const std::string& person);

// These two are of the challenges that were made at this node.
int count_open_here(const ReadTransaction& state);
std::vector<GameId> open_here(const ReadTransaction& state);

}  // namespace chesshive::modes::duels
