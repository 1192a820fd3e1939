#include "engine/move_order.hpp"

#include <algorithm>
#include <cstdlib>

namespace chesshive::chess {
namespace {

constexpr int greatest_history = 1 << 14;

int greed_of(const Position& position, Move move) {
    return 16 * gain_of(position, move) - value(position.piece_at(move.from())->type);
}

// What a side wins by taking a piece of this value on the square, or by leaving it.
int exchange_on(const Position& position, Square square, Color side, Bitboard occupied, int prize) {
    const Bitboard takers = position.attackers(square, side, occupied);
    for (const auto type : piece_types) {
        if (const Bitboard least = takers & position.pieces(type)) {
            const int stake = type == PieceType::King ? 100 : value(type);
            return std::max(0, prize - exchange_on(position, square, opposite(side),
                                                   occupied ^ bit(first_square(least)), stake));
        }
    }
    return 0;
}

}  // namespace

int gain_of(const Position& position, Move move) {
    const auto victim = position.piece_at(move.victim());
    return (victim ? value(victim->type) : 0) + value(move.promotion().value_or(PieceType::Pawn)) -
           1;
}

bool is_rash(const Position& position, Move move) {
    const int stake = value(move.promotion().value_or(position.piece_at(move.from())->type));
    const int gain = gain_of(position, move);
    return stake > gain && exchange_on(position, move.to(), opposite(position.side_to_move()),
                                       position.occupied() ^ bit(move.from()), stake) > gain;
}

MoveList gains_of(const Position& position) {
    const Color us = position.side_to_move();
    MoveList moves = position.legal_moves(all_squares, position.pieces(opposite(us)));
    if (const Bitboard promoting =
            position.pieces(us, PieceType::Pawn) & rank_mask(us == Color::White ? 6 : 1)) {
        const auto pushes = position.legal_moves(promoting, ~position.occupied());
        std::copy_if(pushes.begin(), pushes.end(), std::back_inserter(moves),
                     [](Move move) { return move.promotion() == PieceType::Queen; });
    }
    return sorted_by(moves, [&](Move move) { return greed_of(position, move); });
}

MoveList MoveOrder::of(const Position& position, Move remembered, int ply) const {
    constexpr int step = 2 * greatest_history;
    const auto& history = history_[static_cast<int>(position.side_to_move())];
    return sorted_by(position.legal_moves(), [&](Move move) {
        if (move == remembered) {
            return 4 * step;
        }
        if (gain_of(position, move) > 0) {
            return (is_rash(position, move) ? step : 3 * step) + greed_of(position, move);
        }
        return move == killers_[ply] ? 2 * step : history[move.from().index()][move.to().index()];
    });
}

void MoveOrder::learn(const Position& position, std::span<const Move> tried, int depth, int ply) {
    if (gain_of(position, tried.back()) > 0) {
        return;
    }
    killers_[ply] = tried.back();
    const int lesson = std::min(16 * depth * depth, 1'600);
    for (const Move move : tried) {
        int& score = history_[static_cast<int>(position.side_to_move())][move.from().index()]
                             [move.to().index()];
        score += (move == tried.back() ? lesson : -lesson) - score * lesson / greatest_history;
    }
}

}  // namespace chesshive::chess
