// Sets of squares, and what each piece attacks. The tables are small and made by the compiler, so
// that the program starts at once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/types.hpp"

namespace chesshive::chess {

using Bitboard = std::uint64_t;

constexpr Bitboard all_squares = ~Bitboard{0};
constexpr Bitboard light_squares = 0x55AA55AA55AA55AA;

constexpr Bitboard bit(Square square) {
    return Bitboard{1} << square.index();
}

constexpr Bitboard file_mask(int file) {
    return Bitboard{0x0101010101010101} << file;
}

constexpr Bitboard rank_mask(int rank) {
    return Bitboard{0xFF} << 8 * rank;
}

constexpr Square first_square(Bitboard squares) {
    return Square::at(std::countr_zero(squares));
}

constexpr bool several(Bitboard squares) {
    return (squares & (squares - 1)) != 0;
}

// for (const Square square : Squares{bitboard})
struct Squares {
    Bitboard rest;

    constexpr Squares begin() const { return *this; }
    static constexpr Squares end() { return {0}; }
    constexpr Square operator*() const { return first_square(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    bool operator==(const Squares&) const = default;
};

// One rank towards the other side's, and `files` (-1, 0 or 1) to the right as White sees it.
constexpr Bitboard advance(Bitboard squares, Color color, int files = 0) {
    squares &= files < 0 ? ~file_mask(0) : files > 0 ? ~file_mask(7) : all_squares;
    return color == Color::White ? squares << (8 + files) : squares >> (8 - files);
}

constexpr Bitboard pawn_attacks(Bitboard pawns, Color color) {
    return advance(pawns, color, -1) | advance(pawns, color, 1);
}

// The empty-board lines through a square, without the square itself.
struct Geometry {
    Bitboard file;
    Bitboard diagonal;
    Bitboard antidiagonal;
    Bitboard straight;
    Bitboard knight;
    Bitboard king;
};

extern const std::array<Geometry, 64> geometry;

// By the slider's file, then by the six inner squares of its rank.
extern const std::array<std::array<std::uint8_t, 64>, 8> rank_attacks;

// Empty unless the two squares share a line.
extern const std::array<std::array<Bitboard, 64>, 64> squares_between;

inline Bitboard between(Square a, Square b) {
    return squares_between[a.index()][b.index()];
}

// Subtracting the slider borrows up to the first blocker; with the ranks reversed it borrows down.
inline Bitboard line_attacks(Square from, Bitboard occupied, Bitboard line) {
    const Bitboard blockers = occupied & line;
    const Bitboard down = __builtin_bswap64(blockers) - bit(Square::at(from.index() ^ 56));
    return ((blockers - bit(from)) ^ __builtin_bswap64(down)) & line;
}

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
    const Geometry& lines = geometry[from.index()];
    return line_attacks(from, occupied, lines.diagonal) |
           line_attacks(from, occupied, lines.antidiagonal);
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
    const int shift = 8 * from.rank();
    return line_attacks(from, occupied, geometry[from.index()].file) |
           Bitboard{rank_attacks[from.file()][occupied >> (shift + 1) & 63]} << shift;
}

inline Bitboard knight_attacks(Square from) {
    return geometry[from.index()].knight;
}

inline Bitboard king_attacks(Square from) {
    return geometry[from.index()].king;
}

Bitboard attacks(Piece piece, Square from, Bitboard occupied);

}  // namespace chesshive::chess
