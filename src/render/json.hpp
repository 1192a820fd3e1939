// Games and leaderboards as JSON. Other programs read these fields, so none may go or change.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "node/membership.hpp"
#include "store/games.hpp"

namespace chesshive::render {

using Json = nlohmann::ordered_json;

// An object of texts, under names that differ. It is several times quicker than a JSON literal.
Json texts_json(std::initializer_list<std::pair<const char*, std::string_view>> fields);

// A number, or for a game of a series a string.
Json id_json(hive::GameId game);
Json player_json(const hive::Player& player);
Json summary_json(const store::GameSummary& game);
Json game_json(const store::GameSummary& game, const std::vector<hive::ScoredPly>& plies,
               const Json& notes);
Json leaderboards_json(const store::Leaderboards& boards);
Json career_json(const store::Career& career);
Json members_json(const std::vector<node::MemberRow>& rows);

// One line of ASCII, so that no name can speak to a terminal.
std::string json_text(const Json& value);

}  // namespace chesshive::render
