// Finds the legal moves, as sets of target squares, to be collected, counted or just noticed.
#pragma once

#include "engine/position.hpp"

namespace chesshive::chess {

struct MoveCollector {
    MoveList moves;

    void add(Move move) { moves.push_back(move); }

    void add(Square from, Bitboard targets) {
        for (const Square to : Squares{targets}) {
            moves.push_back({from, to});
        }
    }

    // `step` is the difference between the indexes of each move's two squares.
    void add_pawns(Bitboard targets, int step) {
        using Kind = Move::Kind;
        for (const Square to : Squares{targets}) {
            const Square from = Square::at(to.index() - step);
            if (to.rank() != 0 && to.rank() != 7) {
                moves.push_back({from, to});
                continue;
            }
            for (const auto kind : {Kind::ToQueen, Kind::ToRook, Kind::ToBishop, Kind::ToKnight}) {
                moves.push_back({from, to, kind});
            }
        }
    }
};

struct MoveCounter {
    std::uint64_t count = 0;

    void add(Move /*move*/) { ++count; }
    void add(Square /*from*/, Bitboard targets) { count += std::popcount(targets); }

    void add_pawns(Bitboard targets, int /*step*/) {
        count += std::popcount(targets);
        if (const Bitboard promotions = targets & (rank_mask(0) | rank_mask(7))) {
            count += 3 * std::popcount(promotions);
        }
    }
};

struct MoveFinder {
    Bitboard reached = 0;

    void add(Move move) { reached |= bit(move.to()); }
    void add(Square /*from*/, Bitboard targets) { reached |= targets; }
    void add_pawns(Bitboard targets, int /*step*/) { reached |= targets; }
};

template <Color Us, class Sink>
class Generator {
public:
    Generator(const Position& position, Sink& sink, Bitboard from, Bitboard to)
        : position_(position),
          sink_(sink),
          occupied_(position.occupied()),
          enemies_(position.pieces(them)),
          movers_(position.pieces(Us) & from),
          targets_(~position.pieces(Us) & to),
          king_(position.king(Us)) {}

    void run() {
        find_checks_and_pins();
        if ((movers_ & bit(king_)) != 0) {
            add_king_moves();
        }
        if (position_.en_passant() != 0) {
            add_en_passant();
        }
        if (several(checkers_)) {
            return;
        }
        if (checkers_ != 0) {
            targets_ &= checkers_ | between(king_, first_square(checkers_));
        }
        add_pawn_moves();
        add_piece_moves();
    }

private:
    static constexpr Color them = opposite(Us);
    static constexpr int forward = Us == Color::White ? 8 : -8;

    void find_checks_and_pins() {
        const Geometry& lines = geometry[king_.index()];
        checkers_ = enemies_ & ((pawn_attacks(bit(king_), Us) & position_.pieces(PieceType::Pawn)) |
                                (lines.knight & position_.pieces(PieceType::Knight)));
        diagonal_pins_ =
            trace((lines.diagonal | lines.antidiagonal) & position_.diagonal_sliders());
        straight_pins_ = trace(lines.straight & position_.straight_sliders());
    }

    // Notes the sliders that give check, and returns the rays on which just one piece shields the
    // king. A pinned piece cannot reach another ray of the same kind, so one mask serves for all.
    Bitboard trace(Bitboard sliders) {
        Bitboard rays = 0;
        for (const Square slider : Squares{sliders & enemies_}) {
            const Bitboard ray = between(king_, slider);
            if ((ray & occupied_) == 0) {
                checkers_ |= bit(slider);
            } else if (!several(ray & occupied_)) {
                rays |= ray | bit(slider);
            }
        }
        return rays;
    }

    // The king is lifted, since it cannot step back along a line of attack.
    Bitboard attacked_squares() const {
        const Bitboard blockers = occupied_ ^ bit(king_);
        Bitboard attacked = pawn_attacks(position_.pieces(them, PieceType::Pawn), them) |
                            king_attacks(position_.king(them));
        for (const Square from : Squares{position_.pieces(them, PieceType::Knight)}) {
            attacked |= knight_attacks(from);
        }
        for (const Square from : Squares{enemies_ & position_.diagonal_sliders()}) {
            attacked |= bishop_attacks(from, blockers);
        }
        for (const Square from : Squares{enemies_ & position_.straight_sliders()}) {
            attacked |= rook_attacks(from, blockers);
        }
        return attacked;
    }

    void add_king_moves() {
        if ((king_attacks(king_) & ~position_.pieces(Us)) == 0) {
            return;
        }
        const Bitboard attacked = attacked_squares();
        sink_.add(king_, king_attacks(king_) & targets_ & ~attacked);
        add_castling<Wing::King>(attacked);
        add_castling<Wing::Queen>(attacked);
    }

    template <Wing Side>
    void add_castling(Bitboard attacked) {
        constexpr Move move = castling_move(Us, Side);
        constexpr Move rook = move.rook_move();
        constexpr Bitboard path = bit(move.from()) | bit(rook.to()) | bit(move.to());
        if (position_.may_castle(Us, Side) && (between(king_, rook.from()) & occupied_) == 0 &&
            (path & attacked) == 0 && (targets_ & bit(move.to())) != 0) {
            sink_.add(move);
        }
    }

    void add_en_passant() {
        if ((position_.en_passant() & targets_) != 0) {
            for (const Square from : Squares{position_.en_passant_capturers() & movers_}) {
                sink_.add(Move{from, first_square(position_.en_passant()), Move::Kind::EnPassant});
            }
        }
    }

    // Where these pawns get to by one step, those that are pinned staying on their rays.
    static Bitboard step(Bitboard pawns, int files, Bitboard pins) {
        return advance(pawns & ~pins, Us, files) | (advance(pawns & pins, Us, files) & pins);
    }

    void add_pawn_moves() {
        const Bitboard pawns = movers_ & position_.pieces(PieceType::Pawn);
        const Bitboard single = step(pawns & ~diagonal_pins_, 0, straight_pins_) & ~occupied_;
        const Bitboard twice = advance(single & rank_mask(Us == Color::White ? 2 : 5), Us);
        sink_.add_pawns(single & targets_, forward);
        sink_.add_pawns(twice & ~occupied_ & targets_, 2 * forward);
        const Bitboard capturers = pawns & ~straight_pins_;
        sink_.add_pawns(step(capturers, -1, diagonal_pins_) & enemies_ & targets_, forward - 1);
        sink_.add_pawns(step(capturers, 1, diagonal_pins_) & enemies_ & targets_, forward + 1);
    }

    Bitboard targets_from(Square from, Bitboard pins) const {
        return (bit(from) & pins) != 0 ? targets_ & pins : targets_;
    }

    void add_piece_moves() {
        const Bitboard unpinned = movers_ & ~(diagonal_pins_ | straight_pins_);
        for (const Square from : Squares{unpinned & position_.pieces(PieceType::Knight)}) {
            sink_.add(from, knight_attacks(from) & targets_);
        }
        for (const Square from :
             Squares{movers_ & position_.diagonal_sliders() & ~straight_pins_}) {
            sink_.add(from, bishop_attacks(from, occupied_) & targets_from(from, diagonal_pins_));
        }
        for (const Square from :
             Squares{movers_ & position_.straight_sliders() & ~diagonal_pins_}) {
            sink_.add(from, rook_attacks(from, occupied_) & targets_from(from, straight_pins_));
        }
    }

    const Position& position_;
    Sink& sink_;
    const Bitboard occupied_;
    const Bitboard enemies_;
    const Bitboard movers_;
    Bitboard targets_;
    const Square king_;
    Bitboard checkers_ = 0;
    Bitboard diagonal_pins_ = 0;
    Bitboard straight_pins_ = 0;
};

template <class Sink>
void generate_moves(const Position& position, Sink& sink, Bitboard from = all_squares,
                    Bitboard to = all_squares) {
    if (position.side_to_move() == Color::White) {
        Generator<Color::White, Sink>{position, sink, from, to}.run();
    } else {
        Generator<Color::Black, Sink>{position, sink, from, to}.run();
    }
}

}  // namespace chesshive::chess
