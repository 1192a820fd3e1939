#include "engine/evaluation.hpp"

#include <algorithm>
#include <cstdlib>

namespace chesshive::chess {
namespace {

// What something is worth with all the pieces on the board, and with none.
struct Worth {
    int early = 0;
    int late = 0;

    constexpr void operator+=(Worth other) {
        early += other.early;
        late += other.late;
    }
    constexpr Worth operator*(int times) const { return {early * times, late * times}; }
};

// These four are by the type of piece.
constexpr std::array<Worth, 6> material{
    {{85, 110}, {325, 310}, {340, 330}, {470, 550}, {990, 1000}, {}}};
constexpr std::array<Worth, 6> for_centrality{{{}, {9, 7}, {3, 3}, {}, {0, 5}, {0, 12}}};
constexpr std::array<Worth, 6> for_each_square_reached{{{}, {4, 4}, {5, 4}, {2, 4}, {1, 2}, {}}};
constexpr std::array<int, 6> menace_to_a_king{0, 3, 2, 3, 5, 0};

constexpr std::array<Worth, 8> passed_pawn_by_rank{
    {{}, {0, 8}, {2, 12}, {8, 26}, {22, 48}, {45, 90}, {80, 140}, {}}};
constexpr std::array<int, 8> king_at_home_by_file{15, 30, 15, -10, -5, -5, 30, 18};
constexpr Worth doubled_pawn{-10, -18};
constexpr Worth isolated_pawn{-12, -12};
constexpr Worth guarded_pawn{7, 6};
constexpr Worth bishop_pair{28, 48};
constexpr Worth rook_on_open_file{28, 8};
constexpr Worth rook_on_half_open_file{12, 8};
constexpr Worth piece_attacked_by_pawn{-38, -28};
constexpr Worth file_without_shelter{-20, 0};
constexpr int for_the_move = 12;
constexpr int full_phase = 24;

// From 0 in a corner to 6 in the middle.
constexpr int centrality(Square square) {
    return std::min(square.file(), 7 - square.file()) + std::min(square.rank(), 7 - square.rank());
}

int distance(Square a, Square b) {
    return std::max(std::abs(a.file() - b.file()), std::abs(a.rank() - b.rank()));
}

constexpr Bitboard neighbours_of(int file) {
    return (file > 0 ? file_mask(file - 1) : 0) | (file < 7 ? file_mask(file + 1) : 0);
}

// One side's share of the worth.
class Appraisal {
public:
    Appraisal(const Position& position, Color us)
        : position_(position),
          us_(us),
          king_(position.king(us)),
          their_king_(position.king(opposite(us))),
          pawns_(position.pieces(us, PieceType::Pawn)),
          their_pawns_(position.pieces(opposite(us), PieceType::Pawn)) {
        for (const Square square : Squares{pawns_}) {
            add_pawn(square);
        }
        add_pieces();
        add_king();
    }

    Worth worth() const { return worth_; }

private:
    int rank_of(Square square) const {
        return us_ == Color::White ? square.rank() : 7 - square.rank();
    }

    // The ranks in front of a square that is not on the last.
    Bitboard ahead_of(Square square) const {
        return us_ == Color::White ? all_squares << 8 * (square.rank() + 1)
                                   : all_squares >> 8 * (8 - square.rank());
    }

    void add_pawn(Square square) {
        const int rank = rank_of(square);
        const int from_edge = std::min(square.file(), 7 - square.file());
        const Bitboard file = file_mask(square.file());
        const Bitboard neighbours = neighbours_of(square.file());
        worth_ += material[0];
        worth_ += {std::min(rank - 1, 3) * (from_edge == 3 ? 11 : 2 * from_edge - 1), 2 * rank};
        worth_ += isolated_pawn * static_cast<int>((pawns_ & neighbours) == 0);
        worth_ += guarded_pawn * static_cast<int>((pawn_attacks(pawns_, us_) & bit(square)) != 0);
        if ((pawns_ & file & ahead_of(square)) != 0) {
            worth_ += doubled_pawn;
        } else if ((their_pawns_ & (file | neighbours) & ahead_of(square)) == 0) {
            const Square next = first_square(advance(bit(square), us_));
            const Worth passed = passed_pawn_by_rank[rank];
            const int share = (position_.occupied() & bit(next)) != 0 ? 2 : 3;
            worth_ += {passed.early * share / 3, passed.late * share / 3};
            worth_.late += std::max(rank - 2, 0) *
                           (5 * distance(their_king_, next) - 3 * distance(king_, next));
        }
    }

    void add_pieces() {
        const Bitboard unsafe = pawn_attacks(their_pawns_, opposite(us_));
        const Bitboard around_their_king = king_attacks(their_king_);
        int menace = 0;
        int attackers = 0;
        for (const auto type :
             {PieceType::Knight, PieceType::Bishop, PieceType::Rook, PieceType::Queen}) {
            const auto index = static_cast<std::size_t>(type);
            for (const Square square : Squares{position_.pieces(us_, type)}) {
                const Bitboard reach = attacks({us_, type}, square, position_.occupied());
                worth_ += material[index];
                worth_ += for_centrality[index] * (centrality(square) - 3);
                worth_ += for_each_square_reached[index] *
                          (std::popcount(reach & ~unsafe & ~position_.pieces(us_)) - 4);
                worth_ += piece_attacked_by_pawn * static_cast<int>((unsafe & bit(square)) != 0);
                if (const Bitboard hits = reach & around_their_king) {
                    menace += menace_to_a_king[index] + std::popcount(hits);
                    ++attackers;
                }
                add_placement(type, square);
            }
        }
        if (attackers > 1 && position_.pieces(us_, PieceType::Queen) != 0) {
            worth_.early += std::min(menace * menace / 3, 400);
        }
        worth_ += bishop_pair * static_cast<int>(several(position_.pieces(us_, PieceType::Bishop)));
    }

    void add_placement(PieceType type, Square square) {
        const Bitboard file = file_mask(square.file());
        if (type == PieceType::Rook && (pawns_ & file) == 0) {
            worth_ += (their_pawns_ & file) == 0 ? rook_on_open_file : rook_on_half_open_file;
        } else if (type <= PieceType::Bishop && rank_of(square) == 0) {
            worth_.early -= 12;
        }
    }

    void add_king() {
        worth_ += for_centrality[5] * (centrality(king_) - 3);
        worth_.early += king_at_home_by_file[king_.file()] - 22 * std::min(rank_of(king_), 4);
        const Bitboard before = advance(rank_mask(king_.rank()), us_);
        const Bitboard shelter = pawns_ & (before | advance(before, us_));
        const int middle = std::clamp(king_.file(), 1, 6);
        for (int file = middle - 1; file <= middle + 1; ++file) {
            worth_ += file_without_shelter * static_cast<int>((shelter & file_mask(file)) == 0);
        }
        // A bare king is mated by driving it to the edge.
        if (!several(position_.pieces(opposite(us_)))) {
            worth_.late += 15 * (6 - centrality(their_king_)) - 12 * distance(king_, their_king_);
        }
    }

    const Position& position_;
    Color us_;
    Square king_;
    Square their_king_;
    Bitboard pawns_;
    Bitboard their_pawns_;
    Worth worth_;
};

int phase_of(const Position& position) {
    const Bitboard minors = position.pieces(PieceType::Knight) | position.pieces(PieceType::Bishop);
    return std::min(full_phase, std::popcount(minors) +
                                    2 * std::popcount(position.pieces(PieceType::Rook)) +
                                    4 * std::popcount(position.pieces(PieceType::Queen)));
}

}  // namespace

int evaluate(const Position& position) {
    const Color us = position.side_to_move();
    Worth lead = Appraisal{position, us}.worth();
    lead += Appraisal{position, opposite(us)}.worth() * -1;
    const int phase = phase_of(position);
    const int score = (lead.early * phase + lead.late * (full_phase - phase)) / full_phase;
    // Without a pawn, a lead of less than a rook seldom wins.
    const Color leader = score > 0 ? us : opposite(us);
    const bool is_drawish =
        !position.has_mating_material(leader) ||
        (position.pieces(leader, PieceType::Pawn) == 0 && std::abs(score) < 400);
    return is_drawish ? score / 8 : score + for_the_move;
}

}  // namespace chesshive::chess
