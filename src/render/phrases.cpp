#include "render/phrases.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "hive/score.hpp"

namespace chesshive::render {

std::string move_label(Ply ply) {
    return std::string{trim(hive::numbered(ply, ""))};
}

std::string side_name(Templates& templates, Color side) {
    return templates.phrase(fmt::format("side.{}", name(side)));
}

std::string piece_name(Templates& templates, chess::PieceType type) {
    return templates.phrase(fmt::format("piece.{}", name(type)));
}

std::string list(Templates& templates, std::vector<std::string> items,
                 const std::string& last_joint) {
    if (items.size() < 2) {
        return join(items, "");
    }
    const std::string last = items.back();
    items.pop_back();
    return fmt::format("{} {} {}", join(items, ", "), templates.phrase(last_joint), last);
}

std::string list_games(Templates& templates, const std::vector<GameId>& games) {
    return list(templates, texts_of(games, &GameId::text), "and");
}

std::string describe(Templates& templates, const hive::Ending& end) {
    const auto winner = side_name(templates, end.winner.value_or(Color::White));
    return templates.phrase(fmt::format("status.{}", name(end.status)),
                            {{"side", winner}, {"has_winner", end.winner.has_value()}});
}

std::string describe_turn(Templates& templates, Color side, bool is_in_check) {
    return templates.phrase("status.active",
                            {{"side", side_name(templates, side)}, {"check", is_in_check}});
}

std::string describe(Templates& templates, const chess::Position& position,
                     const std::optional<hive::Ending>& end) {
    return end ? describe(templates, *end)
               : describe_turn(templates, position.side_to_move(), position.in_check());
}

}  // namespace chesshive::render
