// A chess position as a value: what stands where, whose move it is, and what is legal.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "engine/bitboard.hpp"

namespace chesshive::chess {

enum class Wing : std::uint8_t { King, Queen };

constexpr Move castling_move(Color color, Wing wing) {
    const int rank = color == Color::White ? 0 : 7;
    return {{4, rank}, {wing == Wing::King ? 6 : 2, rank}, Move::Kind::Castling};
}

class Position {
public:
    static Position initial();

    // Refuses what no game could reach by its material, checks, castling rights or en passant
    // square. The two counters may be left out.
    static Result<Position> from_fen(std::string_view fen);

    // Names the en passant square after every double step, whether or not a capture is possible.
    std::string fen() const;
    // The five fields that follow the board.
    std::string fen_state() const;

    Color side_to_move() const { return side_; }
    int move_number() const { return move_number_; }
    int halfmove_clock() const { return halfmove_clock_; }

    Bitboard occupied() const { return by_color_[0] | by_color_[1]; }
    Bitboard pieces(Color color) const { return by_color_[static_cast<int>(color)]; }
    Bitboard pieces(PieceType type) const { return by_type_[static_cast<int>(type)]; }
    Bitboard pieces(Color color, PieceType type) const { return pieces(color) & pieces(type); }
    Bitboard diagonal_sliders() const {
        return pieces(PieceType::Bishop) | pieces(PieceType::Queen);
    }
    Bitboard straight_sliders() const { return pieces(PieceType::Rook) | pieces(PieceType::Queen); }
    Square king(Color color) const { return first_square(pieces(color, PieceType::King)); }
    std::optional<Piece> piece_at(Square square) const;

    // Whether neither the king nor that rook has moved. Castling may still be barred for now.
    bool may_castle(Color color, Wing wing) const {
        return (castling_rooks_ & bit(castling_move(color, wing).rook_move().from())) != 0;
    }

    // The square that a pawn has just passed over, if any.
    Bitboard en_passant() const { return en_passant_; }

    // The pawns that can legally capture en passant.
    Bitboard en_passant_capturers() const;

    // The pieces of one colour that would attack a square if just these squares were occupied.
    Bitboard attackers(Square square, Color color, Bitboard occupied) const;

    bool in_check() const { return attackers(king(side_), opposite(side_), occupied()) != 0; }
    bool is_capture(Move move) const { return (occupied() & bit(move.victim())) != 0; }

    // No series of moves could mate: bare kings, with one knight or with bishops of one shade.
    bool has_insufficient_material() const;

    // More than a king with one knight or bishop. A side without it cannot win on time.
    bool has_mating_material(Color color) const;

    MoveList legal_moves(Bitboard from = all_squares, Bitboard to = all_squares) const;
    bool has_legal_move() const;

    // The move must be legal.
    Position after(Move move) const;

    // The same with the other side to move, for a search. It must not be check.
    Position after_passing() const;

    // Key and equality cover placement, side to move, castling rights and a legal en passant
    // capture. The counters are not compared.
    std::uint64_t key() const;
    bool operator==(const Position& other) const;

private:
    friend class FenReader;

    PieceType type_at(Square square) const;
    void toggle(Piece piece, Square square);

    std::array<Bitboard, 6> by_type_{};
    std::array<Bitboard, 2> by_color_{};
    Bitboard castling_rooks_ = 0;
    Bitboard en_passant_ = 0;
    std::uint64_t placement_key_ = 0;
    int move_number_ = 1;
    std::uint16_t halfmove_clock_ = 0;
    Color side_ = Color::White;
};

}  // namespace chesshive::chess
