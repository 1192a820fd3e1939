#include "site/board_view.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/material.hpp"
#include "engine/notation.hpp"
#include "engine/viewer.hpp"
#include "node/games/pace.hpp"
#include "render/json_building.hpp"

namespace chesshive::site {
namespace {

// "qd" is the dark queen.
std::string piece_code(chess::Piece piece) {
    return {ascii_lower(letter(piece.type)), piece.color == Color::White ? 'l' : 'd'};
}

Json square_view(chess::Square square, std::string_view name, std::string_view value) {
    return render::json_object({{"file", square.file()}, {"row", square.rank()}, {name, value}});
}

std::string list_pieces(Templates& templates, const chess::Position& position, Color side) {
    std::vector<std::string> kinds;
    for (const auto type : chess::piece_types) {
        std::string squares;
        for (const auto square : chess::Squares{position.pieces(side, type)}) {
            squares += ' ' + square.text();
        }
        if (!squares.empty()) {
            kinds.insert(kinds.begin(), piece_name(templates, type) + squares);
        }
    }
    return join(kinds, ", ");
}

}  // namespace

Json board_view(Templates& templates, const chess::Game& game,
                const std::optional<hive::Ending>& end) {
    const auto& position = game.position();
    Json marks = Json::array();
    if (!game.moves().empty()) {
        for (const auto square : {game.moves().back().from(), game.moves().back().to()}) {
            marks.push_back(square_view(square, "mark", "last"));
        }
    }
    if (position.in_check()) {
        marks.push_back(square_view(position.king(position.side_to_move()), "mark", "check"));
    }
    const auto piece = [&](chess::Square square) {
        return square_view(square, "piece", piece_code(*position.piece_at(square)));
    };
    const Ply next = hive::next_ply(position);
    const int move_number = hive::move_number(end ? next - 1 : next);
    return render::json_object(
        {{"flipped", !end && position.side_to_move() == Color::Black},
         {"active", !end},
         {"turn", end ? "completed" : name(position.side_to_move())},
         {"state", render::describe(templates, position, end)},
         {"move_number", move_number},
         {"length", counted(move_number, "move")},
         {"next", hive::numbered(next, "")},
         {"next_ply", game.moves().size() + 1},
         {"fen", position.fen()},
         {"marks", std::move(marks)},
         {"pieces", render::json_list(chess::Squares{position.occupied()}, piece)}});
}

Json card_view(const Pages& pages, const node::Game& game) {
    const auto played = game.replay();
    Json view = pages.with_opening(
        render::with_identity(board_view(pages.templates, played, game.end), game),
        pages.store.pages.opening(game.id));
    if (const Ply ply = game.length(); ply > 0) {
        const auto& [move, byline] = game.at(ply);
        view["last"] = render::ply_view(pages.state.masks(),
                                        {.ply = ply,
                                         .san = to_san(played.position_before(ply - 1), move),
                                         .byline = byline,
                                         .skipped = game.nominal(0)});
    }
    if (const auto time = free_from(pages.state, game)) {
        view["free_at"] = format_time(*time);
    }
    return render::with_notes(render::with_seats(pages.state.masks(), std::move(view),
                                                 pages.templates, game.seats, game.is_waiting),
                              {pages.state, pages.templates, game});
}

Json side_views(Templates& templates, const chess::Game& game) {
    Json sides = Json::array();
    for (const Color side : {Color::White, Color::Black}) {
        const int lead = material_lead(game.position()) * (side == Color::White ? 1 : -1);
        const auto taken = [&](chess::PieceType type) {
            return render::json_object({{"piece", piece_code({opposite(side), type})},
                                        {"kind", piece_name(templates, type)}});
        };
        sides.push_back({{"color", name(side)},
                         {"side", side_name(templates, side)},
                         {"list", list_pieces(templates, game.position(), side)},
                         {"taken", render::json_list(game.captured(opposite(side)), taken)},
                         {"leads", side == Color::White ? viewer_leads(game) : ""},
                         {"lead", lead > 0 ? fmt::format("+{}", lead) : ""}});
    }
    return sides;
}

Json scratch_view(Templates& templates, const chess::Game& game) {
    return render::merged(board_view(templates, game, std::nullopt),
                          {{"sides", side_views(templates, game)}, {"data", viewer_data(game)}});
}

}  // namespace chesshive::site
