#include "engine/position.hpp"

#include "engine/generator.hpp"

namespace chesshive::chess {
namespace {

struct Zobrist {
    std::array<std::array<std::uint64_t, 64>, 12> pieces;
    std::array<std::uint64_t, 64> rights;  // a rook that may castle, or an en passant square
    std::uint64_t black_to_move;
};

constexpr Zobrist zobrist = [] {
    // SplitMix64
    auto next = [state = std::uint64_t{0}]() mutable {
        std::uint64_t mixed = state += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return mixed ^ mixed >> 31;
    };
    Zobrist keys{};
    for (int square = 0; square < 64; ++square) {
        for (auto& piece : keys.pieces) {
            piece[square] = next();
        }
        keys.rights[square] = next();
    }
    keys.black_to_move = next();
    return keys;
}();

Bitboard usable_en_passant(const Position& position) {
    return position.en_passant_capturers() != 0 ? position.en_passant() : 0;
}

}  // namespace

Position Position::initial() {
    static const Position position =
        *from_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    return position;
}

PieceType Position::type_at(Square square) const {
    // With no branch, since which piece it is cannot be predicted.
    Bitboard type = 0;
    for (std::size_t each = 1; each < by_type_.size(); ++each) {
        type += each * (by_type_[each] >> square.index() & 1);
    }
    return static_cast<PieceType>(type);
}

std::optional<Piece> Position::piece_at(Square square) const {
    if ((occupied() & bit(square)) == 0) {
        return std::nullopt;
    }
    const bool white = (pieces(Color::White) & bit(square)) != 0;
    return Piece{white ? Color::White : Color::Black, type_at(square)};
}

void Position::toggle(Piece piece, Square square) {
    const int color = static_cast<int>(piece.color);
    const int type = static_cast<int>(piece.type);
    by_color_[color] ^= bit(square);
    by_type_[type] ^= bit(square);
    placement_key_ ^= zobrist.pieces[6 * color + type][square.index()];
}

Bitboard Position::attackers(Square square, Color color, Bitboard occupied) const {
    return pieces(color) & occupied &
           ((pawn_attacks(bit(square), opposite(color)) & pieces(PieceType::Pawn)) |
            (knight_attacks(square) & pieces(PieceType::Knight)) |
            (king_attacks(square) & pieces(PieceType::King)) |
            (bishop_attacks(square, occupied) & diagonal_sliders()) |
            (rook_attacks(square, occupied) & straight_sliders()));
}

// Two pawns leave one rank at once, which no test for pins covers, so each capture is tried.
Bitboard Position::en_passant_capturers() const {
    const Color them = opposite(side_);
    Bitboard capturers = 0;
    for (const Square from :
         Squares{pawn_attacks(en_passant_, them) & pieces(side_, PieceType::Pawn)}) {
        const Bitboard left = occupied() ^ bit(from) ^ en_passant_ ^ advance(en_passant_, them);
        capturers |= attackers(king(side_), them, left) == 0 ? bit(from) : 0;
    }
    return capturers;
}

bool Position::has_insufficient_material() const {
    const Bitboard others = occupied() & ~pieces(PieceType::King);
    if (others == pieces(PieceType::Bishop)) {
        return (others & light_squares) == 0 || (others & ~light_squares) == 0;
    }
    return others == pieces(PieceType::Knight) && !several(others);
}

bool Position::has_mating_material(Color color) const {
    const Bitboard others = pieces(color) & ~pieces(PieceType::King);
    return several(others) || (others & (pieces(PieceType::Pawn) | straight_sliders())) != 0;
}

MoveList Position::legal_moves(Bitboard from, Bitboard to) const {
    MoveCollector collector;
    generate_moves(*this, collector, from, to);
    return collector.moves;
}

bool Position::has_legal_move() const {
    const auto may_move = [&](Bitboard movers) {
        MoveFinder finder;
        generate_moves(*this, finder, movers);
        return finder.reached != 0;
    };
    // These cost least to try, and one of them can nearly always move.
    const Bitboard cheap = pieces(PieceType::Pawn) | pieces(PieceType::Knight);
    return may_move(cheap) || may_move(~cheap);
}

Position Position::after(Move move) const {
    const Square from = move.from();
    const Square to = move.to();
    const PieceType type = type_at(from);
    Position next = *this;
    next.side_ = opposite(side_);
    next.move_number_ += side_ == Color::Black ? 1 : 0;
    ++next.halfmove_clock_;
    next.en_passant_ = 0;
    next.castling_rooks_ &= ~(bit(from) | bit(to));

    if (is_capture(move)) {
        next.toggle({next.side_, type_at(move.victim())}, move.victim());
        next.halfmove_clock_ = 0;
    }
    next.toggle({side_, type}, from);
    next.toggle({side_, move.promotion().value_or(type)}, to);
    if (type == PieceType::Pawn) {
        next.halfmove_clock_ = 0;
        next.en_passant_ = advance(bit(from), side_) & advance(bit(to), next.side_);
    } else if (type == PieceType::King) {
        next.castling_rooks_ &= ~pieces(side_);
        if (move.is_castling()) {
            next.toggle({side_, PieceType::Rook}, move.rook_move().from());
            next.toggle({side_, PieceType::Rook}, move.rook_move().to());
        }
    }
    return next;
}

Position Position::after_passing() const {
    Position next = *this;
    next.side_ = opposite(side_);
    next.en_passant_ = 0;
    next.halfmove_clock_ = 0;
    return next;
}

std::uint64_t Position::key() const {
    std::uint64_t key = placement_key_ ^ (side_ == Color::Black ? zobrist.black_to_move : 0);
    for (const Square square : Squares{castling_rooks_ | usable_en_passant(*this)}) {
        key ^= zobrist.rights[square.index()];
    }
    return key;
}

bool Position::operator==(const Position& other) const {
    return placement_key_ == other.placement_key_ && by_type_ == other.by_type_ &&
           by_color_ == other.by_color_ && side_ == other.side_ &&
           castling_rooks_ == other.castling_rooks_ &&
           usable_en_passant(*this) == usable_en_passant(other);
}

}  // namespace chesshive::chess
