#include "engine/bitboard.hpp"

#include <initializer_list>

namespace chesshive::chess {
namespace {

constexpr bool on_board(int file, int rank) {
    return file >= 0 && file < 8 && rank >= 0 && rank < 8;
}

// The squares reached by repeating a step, forwards and backwards, up to the first blocker.
constexpr Bitboard line(Square from, int files, int ranks, Bitboard blockers = 0) {
    Bitboard reached = 0;
    for (const int sign : {1, -1}) {
        int file = from.file() + sign * files;
        int rank = from.rank() + sign * ranks;
        for (; on_board(file, rank); file += sign * files, rank += sign * ranks) {
            reached |= bit({file, rank});
            if ((blockers & bit({file, rank})) != 0) {
                break;
            }
        }
    }
    return reached;
}

constexpr Bitboard leaps(Square from, int files, int ranks) {
    return line(from, files, ranks, all_squares) | line(from, files, -ranks, all_squares) |
           line(from, ranks, files, all_squares) | line(from, ranks, -files, all_squares);
}

}  // namespace

constexpr std::array<Geometry, 64> geometry = [] {
    std::array<Geometry, 64> table{};
    for (const Square from : Squares{all_squares}) {
        table[from.index()] = {line(from, 0, 1),  line(from, 1, 1),
                               line(from, 1, -1), line(from, 0, 1) | line(from, 1, 0),
                               leaps(from, 1, 2), leaps(from, 0, 1) | leaps(from, 1, 1)};
    }
    return table;
}();

constexpr std::array<std::array<std::uint8_t, 64>, 8> rank_attacks = [] {
    std::array<std::array<std::uint8_t, 64>, 8> table{};
    for (int file = 0; file < 8; ++file) {
        for (Bitboard inner = 0; inner < 64; ++inner) {
            table[file][inner] = static_cast<std::uint8_t>(line({file, 0}, 1, 0, inner << 1));
        }
    }
    return table;
}();

constexpr std::array<std::array<Bitboard, 64>, 64> squares_between = [] {
    std::array<std::array<Bitboard, 64>, 64> table{};
    for (const Square from : Squares{all_squares}) {
        for (const int step : {0, 1, 2, 3, 5, 6, 7, 8}) {
            const int files = step % 3 - 1;
            const int ranks = step / 3 - 1;
            Bitboard passed = 0;
            for (int file = from.file() + files, rank = from.rank() + ranks; on_board(file, rank);
                 file += files, rank += ranks) {
                table[from.index()][Square{file, rank}.index()] = passed;
                passed |= bit({file, rank});
            }
        }
    }
    return table;
}();

Bitboard attacks(Piece piece, Square from, Bitboard occupied) {
    switch (piece.type) {
        case PieceType::Pawn:
            return pawn_attacks(bit(from), piece.color);
        case PieceType::Knight:
            return knight_attacks(from);
        case PieceType::Bishop:
            return bishop_attacks(from, occupied);
        case PieceType::Rook:
            return rook_attacks(from, occupied);
        case PieceType::Queen:
            return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
        default:
            return king_attacks(from);
    }
}

}  // namespace chesshive::chess
