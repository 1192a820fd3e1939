// What a puzzle asks for, and a full-width search that proves it. Depths count the solver's moves.
#pragma once

#include <optional>

#include "engine/position.hpp"

namespace chesshive::modes {

enum class PuzzleKind { Mate, Piece };

inline constexpr std::array puzzle_kinds{PuzzleKind::Mate, PuzzleKind::Piece};

constexpr std::string_view name(PuzzleKind puzzle_kind) {
    return puzzle_kind == PuzzleKind::Mate ? "mate" : "piece";
}

constexpr int longest_puzzle = 3;

// A mate meets either kind. A piece is won once the solver has gained three pawns' worth, and
// keeps that after any reply and the captures that follow it.
class Goal {
public:
    // For the side to move.
    Goal(PuzzleKind puzzle_kind, const chess::Position& start);

    // Of the position after a move of the solver's.
    bool is_met(const chess::Position& position) const;

    // Whether it is met against any defence within so many moves, this one included.
    bool is_forced_by(const chess::Position& position, chess::Move move, int moves) const;

    std::optional<int> fewest_moves(const chess::Position& position,
                                    int most = longest_puzzle) const;

    // The defence that holds out longest, where the goal is forced in so many more moves. Every
    // node picks the same one. Nothing once the goal is met.
    std::optional<chess::Move> best_defence(const chess::Position& position, int moves) const;

private:
    bool can_force(const chess::Position& position, int moves) const;
    // For the defender, who is to move, within so many more of the solver's moves.
    bool is_lost(const chess::Position& position, int moves,
                 std::optional<chess::Move>& escape) const;
    bool has_gained(const chess::Position& position) const;
    bool keeps_gain(const chess::Position& position, int plies) const;

    PuzzleKind puzzle_kind_;
    chess::Color solver_;
    int first_lead_;  // White's
};

}  // namespace chesshive::modes
