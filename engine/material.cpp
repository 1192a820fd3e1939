#include "engine/material.hpp"

#include <algorithm>

#include "engine/move_order.hpp"

namespace chesshive::chess {
namespace {

constexpr int mated = -1000;

// Once it is `enough`, the other side would not have allowed this position, and the search stops.
int worth_between(const Position& position, int plies, int assured, int enough) {
    if (!position.has_legal_move()) {
        return position.in_check() ? mated : 0;
    }
    if (plies == 0) {
        return material_lead(position) * (position.side_to_move() == Color::White ? 1 : -1);
    }
    for (const Move move : greediest_first(position)) {
        assured =
            std::max(assured, -worth_between(position.after(move), plies - 1, -enough, -assured));
        if (assured >= enough) {
            break;
        }
    }
    return assured;
}

// With the other side's help. A lone knight or bishop needs one of that side's pieces to stand in
// its king's way, and one that can neither take the checking piece nor step between.
bool could_mate(const Position& position, Color side) {
    const auto own = [&](PieceType type) { return position.pieces(side, type); };
    const auto theirs = [&](PieceType type) { return position.pieces(opposite(side), type); };
    using enum PieceType;
    if ((own(Pawn) | own(Rook) | own(Queen)) != 0 || std::popcount(own(Knight)) > 1) {
        return true;
    }
    if (own(Knight) != 0) {
        return (own(Bishop) | theirs(Pawn) | theirs(Knight) | theirs(Bishop) | theirs(Rook)) != 0;
    }
    std::array<bool, 2> shades{};
    for (const Square square : Squares{own(Bishop) | theirs(Bishop)}) {
        shades.at(square.is_light() ? 1 : 0) = true;
    }
    return own(Bishop) != 0 && ((shades[0] && shades[1]) || (theirs(Pawn) | theirs(Knight)) != 0);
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

std::optional<Color> winner_on_time(const Position& position) {
    const Color other = opposite(position.side_to_move());
    const auto moves = position.legal_moves();
    const bool may_lose = std::any_of(moves.begin(), moves.end(), [&](Move move) {
        const Position next = position.after(move);
        return could_mate(next, other) && next.has_legal_move();
    });
    return may_lose ? std::optional{other} : std::nullopt;
}

MoveList greediest_first(const Position& position) {
    const MoveList all = position.legal_moves();
    MoveList moves;
    std::copy_if(all.begin(), all.end(), std::back_inserter(moves),
                 [&](Move move) { return position.is_capture(move); });
    moves = sorted_by(moves, [&](Move move) {
        const int victim = value(position.piece_at(move.victim())->type);
        const int taker = static_cast<int>(position.piece_at(move.from())->type);
        return ((victim * 8 - taker) * 64 - move.from().index()) * 64 - move.to().index();
    });
    std::copy_if(all.begin(), all.end(), std::back_inserter(moves),
                 [&](Move move) { return !position.is_capture(move); });
    return moves;
}

int material_worth(const Position& position, int plies) {
    return worth_between(position, plies, mated, -mated);
}

std::vector<Move> best_by_material(const Position& position, int plies) {
    std::vector<Move> moves;
    int best = mated;
    for (const Move move : position.legal_moves()) {
        const int value = -material_worth(position.after(move), plies - 1);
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
