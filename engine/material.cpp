#include "engine/material.hpp"

#include <algorithm>

namespace chesshive::chess {
namespace {

constexpr int mated = -1000;

// For the side to move.
int worth(const Position& position, int plies) {
    if (!position.has_legal_move()) {
        return position.in_check() ? mated : 0;
    }
    if (plies == 0) {
        return material_lead(position) * (position.side_to_move() == Color::White ? 1 : -1);
    }
    int best = mated;
    for (const Move move : position.legal_moves()) {
        best = std::max(best, -worth(position.after(move), plies - 1));
    }
    return best;
}

}  // namespace

int material_lead(const Position& position) {
    int lead = 0;
    for (const auto type : piece_types) {
        lead += value(type) * (std::popcount(position.pieces(Color::White, type)) -
                               std::popcount(position.pieces(Color::Black, type)));
    }
    return lead;
}

std::vector<Move> best_by_material(const Position& position, int plies) {
    std::vector<Move> moves;
    int best = mated;
    for (const Move move : position.legal_moves()) {
        const int value = -worth(position.after(move), plies - 1);
        if (value > best) {
            best = value;
            moves.clear();
        }
        if (value == best) {
            moves.push_back(move);
        }
    }
    return moves;
}

}  // namespace chesshive::chess
