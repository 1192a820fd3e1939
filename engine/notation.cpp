#include "engine/notation.hpp"

namespace chesshive::chess {
namespace {

// As little of the starting square as tells the move from those of like pieces.
std::string disambiguation(const Position& position, Move move, PieceType type) {
    std::string from = move.from().text();
    if (type == PieceType::Pawn) {
        return position.is_capture(move) ? from.substr(0, 1) : "";
    }
    const Piece piece{position.side_to_move(), type};
    const Bitboard alike = attacks(piece, move.to(), position.occupied()) &
                           position.pieces(piece.color, type) & ~bit(move.from());
    if (alike == 0) {
        return "";
    }
    Bitboard rivals = 0;
    for (const Move other : position.legal_moves(alike, bit(move.to()))) {
        rivals |= bit(other.from());
    }
    if ((rivals & file_mask(move.from().file())) == 0) {
        return rivals == 0 ? "" : from.substr(0, 1);
    }
    return (rivals & rank_mask(move.from().rank())) == 0 ? from.substr(1) : from;
}

std::string algebraic(const Position& position, Move move, bool long_form) {
    std::string text;
    if (move.is_castling()) {
        text = move.to().file() > move.from().file() ? "O-O" : "O-O-O";
    } else {
        const PieceType type = position.piece_at(move.from())->type;
        if (type != PieceType::Pawn) {
            text += letter(type);
        }
        text += long_form ? move.from().text() : disambiguation(position, move, type);
        text += position.is_capture(move) ? "x" : long_form ? "-" : "";
        text += move.to().text();
        if (const auto promotion = move.promotion()) {
            text += {'=', letter(*promotion)};
        }
    }
    if (const Position next = position.after(move); next.in_check()) {
        text += next.has_legal_move() ? '+' : '#';
    }
    return text;
}

}  // namespace

std::string to_san(const Position& position, Move move) {
    return algebraic(position, move, false);
}

std::string to_lan(const Position& position, Move move) {
    return algebraic(position, move, true);
}

std::string to_uci(Move move) {
    std::string text = move.from().text() + move.to().text();
    if (const auto promotion = move.promotion()) {
        text += ascii_lower(letter(*promotion));
    }
    return text;
}

std::optional<Move> from_uci(const Position& position, std::string_view text) {
    const auto from = Square::parse(text.substr(0, 2));
    const auto to = from ? Square::parse(text.substr(2, 2)) : std::nullopt;
    if (to) {
        for (const Move move : position.legal_moves(bit(*from), bit(*to))) {
            if (move.promotion() ? to_uci(move) == text : text.size() == 4) {
                return move;
            }
        }
    }
    return std::nullopt;
}

}  // namespace chesshive::chess
