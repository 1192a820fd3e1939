#include "site/board_view.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/material.hpp"
#include "engine/notation.hpp"
#include "engine/viewer.hpp"

namespace chesshive::site {
namespace {

using chess::Color;
using render::View;

// "qd" is the dark queen.
std::string piece_code(chess::Piece piece) {
    return {ascii_lower(letter(piece.type)), piece.color == Color::White ? 'l' : 'd'};
}

View square_view(chess::Square square) {
    return View{}.set("file", square.file()).set("row", square.rank());
}

render::Rows piece_rows(const chess::Position& position) {
    std::vector<chess::Square> squares;
    for (const auto square : chess::Squares{position.occupied()}) {
        squares.push_back(square);
    }
    return render::rows_of(std::move(squares), [position](chess::Square square) {
        return square_view(square).set("piece", piece_code(*position.piece_at(square)));
    });
}

std::string list_pieces(render::Templates& templates, const chess::Position& position, Color side) {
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

View board_view(render::Templates& templates, const chess::Game& game,
                const std::optional<hive::Ending>& end) {
    const auto& position = game.position();
    std::vector<View> marks;
    if (!game.moves().empty()) {
        for (const auto square : {game.moves().back().from(), game.moves().back().to()}) {
            marks.push_back(square_view(square).set("mark", "last"));
        }
    }
    if (position.in_check()) {
        marks.push_back(square_view(position.king(position.side_to_move())).set("mark", "check"));
    }
    const hive::Ply next = hive::next_ply(position);
    const int move_number = hive::move_number(end ? next - 1 : next);
    return View{}
        .set("pieces", piece_rows(position))
        .set("marks", std::move(marks))
        .set("flipped", !end && position.side_to_move() == Color::Black)
        .set("active", !end)
        .set("turn", end ? "completed" : name(position.side_to_move()))
        .set("state", render::describe(templates, position, end))
        .set("move_number", move_number)
        .set("length", counted(move_number, "move"))
        .set("next", hive::numbered(next, ""))
        .set("next_ply", game.moves().size() + 1)
        .set("fen", position.fen());
}

View card_view(const Pages& pages, const node::Game& game) {
    const auto played = game.replay();
    View view =
        pages.with_opening(with_identity(board_view(pages.templates, played, game.end), game),
                           pages.store.pages.opening(game.id));
    if (const hive::Ply ply = game.length(); ply > 0) {
        const auto& [move, byline] = game.at(ply);
        view.set("last", render::ply_view({.ply = ply,
                                           .san = to_san(played.position_before(ply - 1), move),
                                           .byline = byline,
                                           .skipped = game.nominal(0)}));
    }
    return with_notes(with_seats(std::move(view), pages.templates, game.seats, game.is_waiting),
                      {pages.state, pages.templates, game});
}

std::vector<View> side_views(render::Templates& templates, const chess::Game& game) {
    std::vector<View> sides;
    for (const Color side : {Color::White, Color::Black}) {
        const int lead = material_lead(game.position()) * (side == Color::White ? 1 : -1);
        const auto taken = [&](chess::PieceType type) {
            return View{}
                .set("piece", piece_code({opposite(side), type}))
                .set("kind", piece_name(templates, type));
        };
        sides.push_back(View{}
                            .set("color", name(side))
                            .set("side", side_name(templates, side))
                            .set("list", list_pieces(templates, game.position(), side))
                            .set("taken", render::views_of(game.captured(opposite(side)), taken))
                            .set("leads", side == Color::White ? viewer_leads(game) : "")
                            .set("lead", lead > 0 ? fmt::format("+{}", lead) : ""));
    }
    return sides;
}

View scratch_view(render::Templates& templates, const chess::Game& game) {
    return board_view(templates, game, std::nullopt)
        .set("sides", side_views(templates, game))
        .set("data", viewer_data(game));
}

}  // namespace chesshive::site
