#include "modes/puzzle/mate.hpp"

#include <algorithm>

#include <tuple>
#include "engine/notation.hpp"

namespace chesshive::modes {
namespace {

bool can_mate(const chess::Position& position, int moves) {
    return std::ranges::any_of(position.legal_moves(), [&](chess::Move move) {
        return forces_mate(position, move, moves);
    });
}

}  // namespace

bool forces_mate(const chess::Position& position, chess::Move move, int moves) {
    const auto after = position.after(move);
    if (moves <= 1) {
        return after.in_check() && !after.has_legal_move();
    }
    const auto defences = after.legal_moves();
    return defences.empty() ? after.in_check()
                            : std::ranges::all_of(defences, [&](chess::Move defence) {
                                  return can_mate(after.after(defence), moves - 1);
                              });
}

std::optional<int> shortest_mate(const chess::Position& position, int most) {
    for (int moves = 1; moves <= most; ++moves) {
        if (can_mate(position, moves)) {
            return moves;
        }
    }
    return std::nullopt;
}

// Among equals a capture looks most like a defence, and the spelling settles the rest.
std::optional<chess::Move> best_defence(const chess::Position& position, int moves) {
    const auto defences = position.legal_moves();
    if (defences.empty()) {
        return std::nullopt;
    }
    return std::ranges::max(defences, {}, [&](chess::Move defence) {
        return std::tuple{shortest_mate(position.after(defence), moves).value_or(moves + 1),
                          position.is_capture(defence), to_uci(defence)};
    });
}

}  // namespace chesshive::modes
