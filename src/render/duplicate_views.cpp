#include "render/duplicate_views.hpp"

#include <fmt/core.h>

#include "render/json.hpp"
#include "render/json_building.hpp"
#include "render/phrases.hpp"

namespace chesshive::render {
namespace {

using duplicate::Board;

std::string duplicate_phrase(Templates& templates, std::string_view key, const Json& view = {}) {
    return templates.phrase(fmt::format("duplicate.{}", key), view);
}

std::string duplicate_cause(Templates& templates, std::string_view cause) {
    const bool is_own = cause == "ghost" || cause == "none";
    return templates.phrase(fmt::format("{}cause.{}", is_own ? "duplicate." : "", cause));
}

std::vector<std::string> step_texts(const std::vector<duplicate::Step>& steps) {
    auto texts = texts_of(steps, &duplicate::Step::text);
    std::ranges::sort(texts);
    return texts;
}

std::string standing(Templates& templates, const duplicate::Game& game) {
    std::vector<std::string> checks;
    for (const Board board : boards_of(game.turn())) {
        if (game.on(board).position().in_check()) {
            checks.push_back(ascii_upper(name(board)));
        }
    }
    std::vector<std::string> winners;
    std::vector<std::string> others;
    for (const auto seat : duplicate::seats) {
        if (seat != game.loser()) {
            (std::ranges::count(game.winners(), seat) > 0 ? winners : others)
                .push_back(seat_name(templates, seat));
        }
    }
    const bool is_check = game.status() == chess::Status::Active && !checks.empty();
    return duplicate_phrase(templates, is_check ? "check" : name(game.status()),
                            {{"seat", seat_name(templates, game.turn())},
                             {"boards", list(templates, checks, "and")},
                             {"winners", list(templates, winners, "and")},
                             {"others", list(templates, others, "and")}});
}

Json rank_of(const duplicate::Game& game, Board board, int rank) {
    const auto& played = game.on(board);
    Json squares = Json::array();
    for (int file = 0; file < 8; ++file) {
        const chess::Square square{file, rank};
        const auto piece = played.position().piece_at(square);
        const bool is_ghost = (game.ghosts(board) & bit(square)) != 0;
        const bool has_moved =
            !is_ghost && !played.moves().empty() && played.moves().back().to() == square;
        squares.push_back({{"piece", piece ? std::string(1, fen_letter(*piece)) : ""},
                           {"ghost", is_ghost},
                           {"moved", has_moved},
                           {"plain", !is_ghost && !has_moved}});
    }
    return squares;
}

// A seat's two boards, side by side.
Json half_view(Templates& templates, const duplicate::Game& game, duplicate::Seat seat) {
    const auto pair = boards_of(seat);
    const auto board_view = [&](Board board) {
        return Json{{"board", ascii_upper(name(board))},
                    {"white", seat_name(templates, seat)},
                    {"black", seat_name(templates, player_at(board, Color::Black))},
                    {"is_left", board == pair.front()}};
    };
    Json ranks = Json::array();
    for (int rank = 7; rank >= 0; --rank) {
        const auto row = [&](Board board) {
            return merged(board_view(board), {{"squares", rank_of(game, board, rank)}});
        };
        ranks.push_back({{"rank", rank + 1}, {"boards", json_list(pair, row)}});
    }
    return {{"boards", json_list(pair, board_view)}, {"ranks", std::move(ranks)}};
}

}  // namespace

std::string seat_name(Templates& templates, duplicate::Seat seat) {
    return duplicate_phrase(templates, name(seat));
}

Json duplicate_view(Templates& templates, const duplicate::Game& game) {
    const auto half = [&](duplicate::Seat seat) { return half_view(templates, game, seat); };
    return {{"state", standing(templates, game)},
            {"halves", json_list(std::array{duplicate::Seat::North, duplicate::Seat::South}, half)},
            {"legal", join(step_texts(game.legal()), " ")}};
}

std::string explain(Templates& templates, const duplicate::Refusal& refusal) {
    const auto objections = texts_of(refusal.objections, [&](const auto& objection) {
        const auto& [board, cause] = objection;
        return duplicate_phrase(
            templates, "objection",
            {{"board", ascii_upper(name(board))}, {"cause", duplicate_cause(templates, cause)}});
    });
    std::string why =
        duplicate_phrase(templates, name(refusal.kind),
                         {{"seat", seat_name(templates, refusal.seat)},
                          {"move", refusal.typed},
                          {"objections", list(templates, objections, "and")},
                          {"candidates", list(templates, step_texts(refusal.candidates), "or")}});
    if (refusal.number == 0) {
        return why;
    }
    return duplicate_phrase(templates, "wrong_move",
                            {{"number", refusal.number},
                             {"round", (refusal.number - 1) / duplicate::seats.size() + 1},
                             {"why", why}});
}

std::string duplicate_phrases(Templates& templates) {
    Json blanks;
    for (const std::string value : {"seat", "boards", "winners", "others", "number", "round", "why",
                                    "move", "candidates", "objections", "board", "cause"}) {
        blanks[value] = '{' + value + '}';
    }
    Json phrases{{"and", templates.phrase("and")}, {"or", templates.phrase("or")}};
    for (const auto* const key :
         {"north", "south", "east", "west", "active", "check", "checkmate", "stalemate",
          "draw-repetition", "draw-50-move", "wrong_move", "unreadable", "ambiguous", "illegal",
          "objection", "game_over", "too_long", "cause.ghost"}) {
        phrases[key] = duplicate_phrase(templates, key, blanks);
    }
    for (int number = 0; number <= static_cast<int>(chess::MoveRefusal::last_cause); ++number) {
        const auto cause = name(static_cast<chess::MoveRefusal::Cause>(number));
        phrases[fmt::format("cause.{}", cause)] = duplicate_cause(templates, cause);
    }
    return std::string{trim(json_text(phrases))};
}

}  // namespace chesshive::render
