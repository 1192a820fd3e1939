#include "door/drawing.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"

namespace chesshive::door {
namespace {

using chess::Square;

// By their ANSI numbers.
enum Colour { Black, Red, Green, Brown, Blue, Magenta, Cyan, Grey };

Square square_at(int row, int column, const Marks& marks) {
    return marks.is_flipped ? Square{7 - column, row} : Square{column, 7 - row};
}

bool is_last_move(const chess::Game& game, Square square) {
    return !game.moves().empty() &&
           (game.moves().back().from() == square || game.moves().back().to() == square);
}

bool is_target(const chess::Position& position, Square square, const Marks& marks) {
    return marks.selected && !position.legal_moves(bit(*marks.selected), bit(square)).empty();
}

Colour colour_of(const chess::Game& game, Square square, const Marks& marks) {
    const auto& position = game.position();
    if (square == marks.cursor) {
        return Magenta;
    }
    if (square == marks.selected || is_target(position, square, marks)) {
        return Cyan;
    }
    if (position.in_check() && square == position.king(position.side_to_move())) {
        return Red;
    }
    return is_last_move(game, square) ? Green : square.is_light() ? Grey : Brown;
}

// Pawn, knight, bishop, rook, queen and king. A square's first column is left for its name.
// clang-format off
constexpr std::array<std::string_view, 6> figures{
    "       ##     #   # # # # # #   #  ",
    "      ####   ###  #####  ###   ### ",
    "  #   # ###  ###   ###    #     #  ",
    " ###    ###   #    ###   ###  #####",
    " ###   #### ## ## ##### ##### #####",
    "                                   ",
};
// clang-format on
constexpr std::size_t figure_columns = 5;

// One of the three lines of a square.
std::string draw_slice(std::optional<chess::Piece> piece, Colour ground, std::size_t line,
                       char label) {
    std::string text = fmt::format("\x1B[0;30;4{}m{}", +ground, label);
    if (!piece) {
        return text.append(figure_columns, ' ');
    }
    text += piece->color == Color::White ? "\x1B[1;37m" : "";
    const auto left = static_cast<std::size_t>(piece->type) * (figure_columns + 1);
    for (auto column = left; column < left + figure_columns; ++column) {
        const bool has_top = figures.at(2 * line)[column] != ' ';
        const bool has_bottom = figures.at(2 * line + 1)[column] != ' ';
        text += has_top ? (has_bottom ? "█" : "▀") : (has_bottom ? "▄" : " ");
    }
    return text;
}

// The brackets around a square of the plain board.
std::string_view brackets_of(const chess::Game& game, Square square, const Marks& marks) {
    if (square == marks.cursor) {
        return "><";
    }
    if (square == marks.selected || is_target(game.position(), square, marks)) {
        return "()";
    }
    return is_last_move(game, square) ? "[]" : "  ";
}

// Calls `take` with each escape sequence, and with each character and whether it takes room.
}  // namespace

std::string draw_board(const chess::Game& game, const Marks& marks) {
    std::vector<std::string> lines;
    for (int row = 0; row < 8; ++row) {
        for (std::size_t line = 0; line < 3; ++line) {
            std::string& text = lines.emplace_back();
            for (int column = 0; column < 8; ++column) {
                const Square square = square_at(row, column, marks);
                const std::string name = square.text();
                const char label = line == 0 && column == 0 ? name[1]
                                   : line == 2 && row == 7  ? name[0]
                                                            : ' ';
                text += draw_slice(game.position().piece_at(square), colour_of(game, square, marks),
                                   line, label);
            }
            text += "\x1B[0m";
        }
    }
    return join(lines, "\n");
}

std::string draw_plain_board(const chess::Game& game, const Marks& marks) {
    const std::string rule = "   +----+----+----+----+----+----+----+----+\n";
    std::string text = rule;
    for (int row = 0; row < 8; ++row) {
        text += fmt::format(" {} |", square_at(row, 0, marks).rank() + 1);
        for (int column = 0; column < 8; ++column) {
            const Square square = square_at(row, column, marks);
            const auto piece = game.position().piece_at(square);
            const std::string shown =
                piece ? std::string{name(piece->color).front(), letter(piece->type)}
                      : std::string(2, square.is_light() ? ' ' : ':');
            const auto brackets = brackets_of(game, square, marks);
            text += brackets.front() + shown + brackets.back() + '|';
        }
        text += '\n' + rule;
    }
    text += "   ";
    for (int column = 0; column < 8; ++column) {
        text += fmt::format("  {}  ", square_at(0, column, marks).text().front());
    }
    return text;
}

std::string beside(std::string_view left, std::size_t columns, std::string_view right) {
    const std::string clipped = clip(right, render::columns - columns);
    const auto notes = split(clipped, '\n');
    std::vector<std::string> lines;
    for (const auto line : split(left, '\n')) {
        const auto note = lines.size() < notes.size() ? notes[lines.size()] : "";
        lines.push_back(fmt::format("{}{:{}}{}", line, "", columns - width_of(line), note));
    }
    return join(lines, "\n");
}

std::string clip(std::string_view text, std::size_t columns) {
    std::vector<std::string> lines;
    for (auto line : split(text, '\n')) {
        std::string& kept = lines.emplace_back();
        for (std::size_t width = 0; !line.empty();) {
            const auto piece = take_piece(line);
            const std::size_t room = width_of(piece);
            width += room;
            kept += room == 0 || width <= columns ? piece : "";
        }
    }
    return join(lines, "\n");
}

}  // namespace chesshive::door
