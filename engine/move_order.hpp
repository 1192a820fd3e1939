// Which moves a search should try first.
#pragma once

#include <algorithm>
#include <span>

#include "engine/position.hpp"

namespace chesshive::chess {

constexpr Move no_move{{}, {}};

// The most promising first. Equal moves keep their order, whatever the library's sort does.
template <class Promise>
MoveList sorted_by(const MoveList& moves, Promise promise) {
    std::array<int, 256> ranks;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        ranks[index] = 256 * promise(moves[index]) + static_cast<int>(255 - index);
    }
    std::sort(ranks.begin(), ranks.begin() + moves.size(), std::greater{});
    MoveList ordered;
    for (std::size_t index = 0; index < moves.size(); ++index) {
        ordered.push_back(moves[255 - (ranks[index] & 255)]);
    }
    return ordered;
}

// What a move takes and promotes to, in pawns.
int gain_of(const Position& position, Move move);

// Whether the mover ends up behind, once both sides have taken on its square for as long as it
// pays.
bool is_rash(const Position& position, Move move);

// The captures and promotions, the greatest first.
MoveList gains_of(const Position& position);

class MoveOrder {
public:
    static constexpr int deepest = 64;

    MoveOrder() { killers_.fill(no_move); }

    // The move that was best before, sound captures, the last refutation at this ply, rash
    // captures, and then the rest by how often they have refuted.
    MoveList of(const Position& position, Move remembered, int ply) const;

    // The last of these moves has refuted the position, and the others have not.
    void learn(const Position& position, std::span<const Move> tried, int depth, int ply);

private:
    std::array<Move, deepest> killers_;
    std::array<std::array<std::array<int, 64>, 64>, 2> history_{};  // by side, from and to
};

}  // namespace chesshive::chess
