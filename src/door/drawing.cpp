#include "door/drawing.hpp"

#include <fmt/format.h>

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

Colour colour_of(const chess::Game& game, int row, int column, const Marks& marks) {
    if (row < 0 || row > 7) {
        return Black;
    }
    const Square square = square_at(row, column, marks);
    const auto& position = game.position();
    if (square == marks.cursor) {
        return Magenta;
    }
    const bool is_target =
        marks.selected && !position.legal_moves(bit(*marks.selected), bit(square)).empty();
    if (square == marks.selected || is_target) {
        return Brown;
    }
    if (position.in_check() && square == position.king(position.side_to_move())) {
        return Red;
    }
    return is_last_move(game, square) ? Green : square.is_light() ? Cyan : Blue;
}

std::string draw_piece(std::optional<chess::Piece> piece, int ground) {
    if (!piece) {
        return fmt::format("\x1B[0;4{}m     ", ground);
    }
    return fmt::format("\x1B[0;4{0}m \x1B[{1}m {2} \x1B[0;4{0}m ", ground,
                       piece->color == chess::Color::White ? "30;47" : "1;37;40",
                       letter(piece->type));
}

std::string file_letters(const Marks& marks) {
    std::string line = "   ";
    for (int column = 0; column < 8; ++column) {
        line += fmt::format("  {}  ", square_at(0, column, marks).text().front());
    }
    return line;
}

// Calls `take` with each escape sequence, and with each character and whether it takes room.
template <class Take>
void for_each_piece(std::string_view line, Take take) {
    while (!line.empty()) {
        const bool is_escape = line.front() == '\x1B';
        const auto piece = is_escape ? line.substr(0, std::min(line.find('m'), line.size() - 1) + 1)
                                     : first_character(line);
        take(piece, is_escape ? 0 : columns_of(piece));
        line.remove_prefix(piece.size());
    }
}

}  // namespace

std::string draw_board(const chess::Game& game, const Marks& marks) {
    std::string text;
    for (int row = 0; row <= 8; ++row) {
        text += "   ";
        for (int column = 0; column < 8; ++column) {
            text += fmt::format("\x1B[0;3{};4{}m▄▄▄▄▄", +colour_of(game, row, column, marks),
                                +colour_of(game, row - 1, column, marks));
        }
        text += "\x1B[0m\n";
        if (row < 8) {
            text += fmt::format(" {} ", square_at(row, 0, marks).rank() + 1);
            for (int column = 0; column < 8; ++column) {
                text += draw_piece(game.position().piece_at(square_at(row, column, marks)),
                                   colour_of(game, row, column, marks));
            }
            text += "\x1B[0m\n";
        }
    }
    return text + file_letters(marks);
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
            text += is_last_move(game, square) ? '[' + shown + "]|" : ' ' + shown + " |";
        }
        text += '\n' + rule;
    }
    return text + file_letters(marks);
}

std::string beside(std::string_view left, std::string_view right) {
    const std::string clipped = clip(right, render::columns - board_columns);
    const auto notes = split(clipped, '\n');
    std::vector<std::string> lines;
    for (const auto line : split(left, '\n')) {
        std::size_t width = 0;
        for_each_piece(line, [&](std::string_view, std::size_t room) { width += room; });
        const auto note = lines.size() < notes.size() ? notes[lines.size()] : "";
        lines.push_back(fmt::format("{}{:{}}{}", line, "", board_columns - width, note));
    }
    return join(lines, "\n");
}

std::string clip(std::string_view text, std::size_t columns) {
    std::vector<std::string> lines;
    for (const auto line : split(text, '\n')) {
        std::string& kept = lines.emplace_back();
        std::size_t width = 0;
        for_each_piece(line, [&](std::string_view piece, std::size_t room) {
            width += room;
            kept += room == 0 || width <= columns ? piece : "";
        });
    }
    return join(lines, "\n");
}

}  // namespace chesshive::door
