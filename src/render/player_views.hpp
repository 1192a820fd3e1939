// Players as templates see them: their records, their ranks, and the rules that they play under.
#pragma once

#include "node/read_transaction.hpp"
#include "render/phrases.hpp"

namespace chesshive::render {

// The name of a player's page. It is a hash, so that no name ever reaches the file system.
std::string page_of(std::string_view player_key);

Json career_view(const Masks& masks, Templates& templates, const store::Career& career);
Json leaderboards_view(const Masks& masks, Templates& templates, const store::Leaderboards& boards);
Json allowance_view(const ReadTransaction& state, const Player& player);

// Adds the games in which somebody has a say: `open_games` to move in, and `open_votes`.
Json with_open_games(Json view, const ReadTransaction& state, Templates& templates,
                     std::vector<GameId> open);

// The charter's rules, and how to reach this node's robot.
Json rules_view(const ReadTransaction& state);

}  // namespace chesshive::render
