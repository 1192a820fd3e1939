// Sides, lists and the standing of a game, in words.
#pragma once

#include <algorithm>

#include "hive/types.hpp"
#include "render/templates.hpp"

namespace chesshive::render {

// The width of netmail and of a terminal.
constexpr std::size_t columns = 79;

// "15." or "15...": what goes before the move that has this nominal ply.
std::string move_label(Ply ply);

std::string side_name(Templates& templates, Color side);
std::string piece_name(Templates& templates, chess::PieceType type);

template <class Items, class MakeText>
std::vector<std::string> texts_of(const Items& items, MakeText make_text) {
    std::vector<std::string> texts;
    std::ranges::transform(items, std::back_inserter(texts), make_text);
    return texts;
}

// "a, b and c". The joint is the key of a phrase.
std::string list(Templates& templates, std::vector<std::string> items,
                 const std::string& last_joint);
// "1, 2 and V1"
std::string list_games(Templates& templates, const std::vector<GameId>& games);

// "Checkmate: Black wins"
std::string describe(Templates& templates, const hive::Ending& end);
// The same, or "White to move".
std::string describe_turn(Templates& templates, Color side, bool is_in_check);
std::string describe(Templates& templates, const chess::Position& position,
                     const std::optional<hive::Ending>& end);

}  // namespace chesshive::render
