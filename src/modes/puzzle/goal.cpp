#include "modes/puzzle/goal.hpp"

#include <algorithm>
#include <tuple>

#include "engine/material.hpp"
#include "engine/notation.hpp"

namespace chesshive::modes {
namespace {

constexpr int least_gain = value(chess::PieceType::Knight);
constexpr int longest_exchange = 8;  // plies

}  // namespace

Goal::Goal(PuzzleKind puzzle_kind, const chess::Position& start)
    : puzzle_kind_(puzzle_kind), solver_(start.side_to_move()), first_lead_(material_lead(start)) {}

bool Goal::has_gained(const chess::Position& position) const {
    const int change = material_lead(position) - first_lead_;
    return (solver_ == chess::Color::White ? change : -change) >= least_gain;
}

// Either side may capture, promote or leave it there, but must get out of check.
bool Goal::keeps_gain(const chess::Position& position, int plies) const {
    const bool is_solvers_turn = position.side_to_move() == solver_;
    const bool is_in_check = position.in_check();
    if (!position.has_legal_move()) {
        return is_in_check && !is_solvers_turn;
    }
    if (const bool gained = has_gained(position);
        plies == 0 || (!is_in_check && gained == is_solvers_turn)) {
        return gained;
    }
    const bool gets_its_way = std::ranges::any_of(greediest_first(position), [&](chess::Move move) {
        return (is_in_check || position.is_capture(move) || move.promotion()) &&
               keeps_gain(position.after(move), plies - 1) == is_solvers_turn;
    });
    return gets_its_way == is_solvers_turn;
}

bool Goal::is_met(const chess::Position& position) const {
    if (position.in_check() && !position.has_legal_move()) {
        return true;
    }
    return puzzle_kind_ == PuzzleKind::Piece && has_gained(position) && position.has_legal_move() &&
           std::ranges::all_of(greediest_first(position), [&](chess::Move reply) {
               return keeps_gain(position.after(reply), longest_exchange);
           });
}

bool Goal::is_forced_by(const chess::Position& position, chess::Move move, int moves) const {
    std::optional<chess::Move> escape;
    return is_lost(position.after(move), moves - 1, escape);
}

// A defence that saved one position saves most of its fellows, so it is tried first.
bool Goal::is_lost(const chess::Position& position, int moves,
                   std::optional<chess::Move>& escape) const {
    if (is_met(position)) {
        return true;
    }
    if (moves <= 0) {
        return false;
    }
    auto defences = greediest_first(position);
    if (auto* const known = std::ranges::find(defences, escape); known != defences.end()) {
        std::rotate(defences.begin(), known, known + 1);
    }
    return !defences.empty() && std::ranges::all_of(defences, [&](chess::Move defence) {
        const bool fails = can_force(position.after(defence), moves);
        escape = fails ? escape : defence;
        return fails;
    });
}

bool Goal::can_force(const chess::Position& position, int moves) const {
    std::optional<chess::Move> escape;
    return std::ranges::any_of(
        moves > 1 ? greediest_first(position) : position.legal_moves(),
        [&](chess::Move move) { return is_lost(position.after(move), moves - 1, escape); });
}

std::optional<int> Goal::fewest_moves(const chess::Position& position, int most) const {
    for (int moves = 1; moves <= most; ++moves) {
        if (can_force(position, moves)) {
            return moves;
        }
    }
    return std::nullopt;
}

// Among equals a capture looks most like a defence, and the spelling settles the rest. But nobody
// who is about to lose a piece would throw more after it, or walk into mate.
std::optional<chess::Move> Goal::best_defence(const chess::Position& position, int moves) const {
    if (is_met(position) || !position.has_legal_move()) {
        return std::nullopt;
    }
    std::vector<std::pair<std::tuple<int, int, bool, std::string>, chess::Move>> rated;
    for (const auto defence : position.legal_moves()) {
        const auto after = position.after(defence);
        rated.push_back({{fewest_moves(after, moves - 1).value_or(moves),
                          puzzle_kind_ == PuzzleKind::Piece ? -material_worth(after, 2) : 0,
                          position.is_capture(defence), to_uci(defence)},
                         defence});
    }
    return std::ranges::max(rated, {}, [](const auto& each) { return each.first; }).second;
}

}  // namespace chesshive::modes
