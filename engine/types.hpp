// The vocabulary of chess: colours, pieces, squares and moves.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace chesshive::chess {

enum class Color : std::uint8_t { White, Black };

constexpr Color opposite(Color color) {
    return color == Color::White ? Color::Black : Color::White;
}

constexpr std::string_view name(Color color) {
    return color == Color::White ? "white" : "black";
}

enum class PieceType : std::uint8_t { Pawn, Knight, Bishop, Rook, Queen, King };

constexpr std::array piece_types{PieceType::Pawn, PieceType::Knight, PieceType::Bishop,
                                 PieceType::Rook, PieceType::Queen,  PieceType::King};

constexpr std::string_view piece_letters = "PNBRQK";

constexpr std::string_view name(PieceType type) {
    constexpr std::array names{"pawn", "knight", "bishop", "rook", "queen", "king"};
    return names[static_cast<int>(type)];
}

// The English initial, as a capital.
constexpr char letter(PieceType type) {
    return piece_letters[static_cast<int>(type)];
}

inline constexpr auto types_by_initial = [] {
    std::array<std::optional<PieceType>, 256> table{};
    for (const auto type : piece_types) {
        table[letter(type)] = table[ascii_lower(letter(type))] = type;
    }
    return table;
}();

// In either letter case.
constexpr std::optional<PieceType> parse_piece_type(char initial) {
    return types_by_initial[static_cast<unsigned char>(initial)];
}

// In pawns. The king is never captured, and counts for nothing.
constexpr int value(PieceType type) {
    constexpr std::array values{1, 3, 3, 5, 9, 0};
    return values[static_cast<int>(type)];
}

struct Piece {
    Color color;
    PieceType type;

    bool operator==(const Piece&) const = default;
};

constexpr char fen_letter(Piece piece) {
    return piece.color == Color::White ? letter(piece.type) : ascii_lower(letter(piece.type));
}

// Files and ranks count from 0. The index of a1 is 0, of b1 is 1 and of h8 is 63.
class Square {
public:
    constexpr Square() = default;
    constexpr Square(int file, int rank) : index_(static_cast<std::uint8_t>(rank * 8 + file)) {}

    static constexpr Square at(int index) { return {index, 0}; }

    static constexpr std::optional<Square> parse(std::string_view text) {
        if (text.size() != 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8') {
            return std::nullopt;
        }
        return Square{text[0] - 'a', text[1] - '1'};
    }

    constexpr int index() const { return index_; }
    constexpr int file() const { return index_ % 8; }
    constexpr int rank() const { return index_ / 8; }
    constexpr bool is_light() const { return (file() + rank()) % 2 == 1; }

    std::string text() const {
        return {static_cast<char>('a' + file()), static_cast<char>('1' + rank())};
    }

    bool operator==(const Square&) const = default;

private:
    std::uint8_t index_ = 0;
};

// Castling is the king's move of two squares.
class Move {
public:
    // A promotion has the number of the piece type that it makes.
    enum class Kind : std::uint8_t {
        Plain,
        ToKnight,
        ToBishop,
        ToRook,
        ToQueen,
        Castling,
        EnPassant
    };

    Move() = default;
    constexpr Move(Square from, Square to, Kind kind = Kind::Plain)
        : bits_(static_cast<std::uint16_t>(from.index() | to.index() << 6 |
                                           static_cast<int>(kind) << 12)) {}

    constexpr Square from() const { return Square::at(bits_ & 63); }
    constexpr Square to() const { return Square::at(bits_ >> 6 & 63); }
    constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 12); }
    constexpr bool is_castling() const { return kind() == Kind::Castling; }
    constexpr bool is_en_passant() const { return kind() == Kind::EnPassant; }

    constexpr std::optional<PieceType> promotion() const {
        const bool promotes = kind() >= Kind::ToKnight && kind() <= Kind::ToQueen;
        return promotes ? std::optional{static_cast<PieceType>(kind())} : std::nullopt;
    }

    // The rook's part in castling.
    constexpr Move rook_move() const {
        const bool kingside = to().file() > from().file();
        return {{kingside ? 7 : 0, from().rank()}, {kingside ? 5 : 3, from().rank()}};
    }

    // Where the piece that this move may capture stands.
    constexpr Square victim() const {
        return is_en_passant() ? Square{to().file(), from().rank()} : to();
    }

    bool operator==(const Move&) const = default;

private:
    std::uint16_t bits_;
};

class MoveList {
public:
    using value_type = Move;

    void push_back(Move move) { moves_[size_++] = move; }

    Move* begin() { return moves_.data(); }
    Move* end() { return moves_.data() + size_; }
    const Move* begin() const { return moves_.data(); }
    const Move* end() const { return moves_.data() + size_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Move operator[](std::size_t index) const { return moves_[index]; }

private:
    // The record for a position with a game's material is 218.
    std::array<Move, 256> moves_;
    std::size_t size_ = 0;
};

}  // namespace chesshive::chess
