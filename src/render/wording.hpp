// Games, refusals and notices in words and plain-text boards, for every way out to use.
#pragma once

#include "node/notices.hpp"
#include "node/play.hpp"
#include "render/templates.hpp"

namespace chesshive::render {

// The width of netmail and of a terminal.
constexpr std::size_t columns = 79;

// "15." or "15...": what goes before the move that is played at this ply.
std::string move_label(hive::Ply ply);
hive::Ply next_ply(const chess::Position& position);

// "Checkmate: Black wins"
std::string describe(Templates& templates, const hive::Ending& end);
// The same, or "White to move".
std::string describe(Templates& templates, const chess::Position& position,
                     const std::optional<hive::Ending>& end);

// With the side to move at the bottom.
View text_board_view(Templates& templates, const chess::Game& game,
                     const std::optional<hive::Ending>& end);

// The name of a player's page. It is a hash, so that no name ever reaches the file system.
std::string page_of(std::string_view player_key);

View time_view(Time time);
View ply_view(const hive::ScoredPly& ply);

// The board, with the game's number and last move.
View game_view(Templates& templates, hive::GameId game, const hive::Line& line);

// "a3 a4 Nc3", by piece. Empty once the game has ended.
std::string list_legal_moves(const hive::Line& line);

View career_view(Templates& templates, const store::Career& career);
// The charter's rules, and how to reach this node's robot.
View rules_view(const node::State& state);

View allowance_view(const node::State& state, const hive::Player& player);

std::string explain(Templates& templates, const chess::MoveRefusal& refusal,
                    const chess::Position& position, std::string_view typed);
std::string explain(Templates& templates, const hive::Refusal& refusal, const node::State& state,
                    const node::Attempt& attempt);
std::string explain(Templates& templates, const node::Notice& notice);

std::string confirm(Templates& templates, hive::GameId game, const node::Played& played);

View leaderboards_view(Templates& templates, const store::Leaderboards& boards);

// Games by number: "1, 2 and 5".
std::string list_games(Templates& templates, const std::vector<hive::GameId>& games);

}  // namespace chesshive::render
