// Games and leaderboards as JSON. Other programs read these fields, so none may go or change.
#pragma once

#include "hive/masks.hpp"
#include "node/sync/membership.hpp"
#include "render/templates.hpp"
#include "store/derived/games.hpp"

namespace chesshive::render {

// A number, or for a game with a letter a string.
Json id_json(GameId game);
Json ids_json(const std::vector<GameId>& games);
Json player_json(const Masks& masks, const Player& player);
Json ply_json(const Masks& masks, const hive::ScoredPly& ply);
Json summary_json(const Masks& masks, const store::GameSummary& game);
Json summaries_json(const ReadTransaction& state, std::span<const GameId> games);
Json game_json(const Masks& masks, const store::GameSummary& game,
               const std::vector<hive::ScoredPly>& plies, const Json& notes);
// As `reason`, for a refusal, and `facts`.
Json outcome_json(const Masks& masks, const Outcome& outcome);
Json leaderboards_json(const Masks& masks, const store::Leaderboards& boards);
Json career_json(const Masks& masks, const store::Career& career);
Json member_json(const node::MemberRow& row);

// One line of ASCII, so that no name can speak to a terminal.
std::string json_text(const Json& value);

}  // namespace chesshive::render
