#include "engine/search.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/evaluation.hpp"
#include "engine/material.hpp"
#include "engine/move_order.hpp"

namespace chesshive::chess {
namespace {

constexpr int mate = 30'000;
constexpr int deepest = MoveOrder::deepest;
constexpr int least_mate = mate - 2 * deepest;

// What a search of a position has shown.
struct Memory {
    enum class Bound : std::uint8_t { Exact, AtLeast, AtMost };

    std::uint64_t key = 0;
    Move move = no_move;
    std::int16_t score = 0;  // a mate is counted from this position
    std::int8_t depth = 0;
    Bound bound = Bound::Exact;
};

// The scores between which a position's exact worth matters.
struct Window {
    int alpha;
    int beta;

    Window turned() const { return {-beta, -alpha}; }
    bool is_narrow() const { return beta == alpha + 1; }
};

struct Node {
    const Position& position;
    int depth;
    int ply;
    std::optional<int> standing;  // its worth as it stands, where the search may rely on that
};

int shift_mate(int score, int plies) {
    return std::abs(score) < least_mate ? score : score + (score > 0 ? plies : -plies);
}

class Search {
public:
    Search(const Game& game, Effort effort)
        : effort_(effort), table_(std::bit_ceil(static_cast<unsigned>(effort.nodes))) {
        for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
            path_.push_back(game.position_before(ply).key());
        }
    }

    Choice run(const Position& position) {
        for (depth_ = 1;
             depth_ < deepest && !is_spent() && mate - std::abs(choice_.score) >= depth_;
             ++depth_) {
            score_of(position, {-mate, mate}, depth_, 0);
        }
        return choice_;
    }

private:
    bool is_spent() const { return depth_ > 1 && nodes_ >= effort_.nodes; }

    int judge(const Position& position) const {
        const auto span = static_cast<std::uint64_t>(2 * effort_.blur) + 1;
        return evaluate(position) +
               (span > 1 ? static_cast<int>(position.key() % span) - effort_.blur : 0);
    }

    // One repetition is taken for a draw, since whoever allowed it could allow another.
    bool is_drawn(const Position& position, std::uint64_t key) const {
        const auto reach = std::min<std::ptrdiff_t>(position.halfmove_clock(), std::ssize(path_));
        return std::find(path_.end() - reach, path_.end(), key) != path_.end() ||
               position.has_insufficient_material() ||
               (position.halfmove_clock() >= 100 && position.has_legal_move());
    }

    // Plays out the captures, and the answers to check.
    int settle(const Position& position, Window window, int ply) {
        ++nodes_;
        const bool is_in_check = position.in_check();
        const int standing = is_in_check ? ply - mate : judge(position);
        if (standing >= window.beta || ply >= 2 * deepest - 1) {
            return standing;
        }
        int best = standing;
        for (const Move move : is_in_check ? greediest_first(position) : gains_of(position)) {
            window.alpha = std::max(window.alpha, best);
            if (best >= window.beta) {
                break;
            }
            if (is_in_check || (standing + 110 * gain_of(position, move) + 150 > window.alpha &&
                                !is_rash(position, move))) {
                best = std::max(best, -settle(position.after(move), window.turned(), ply + 1));
            }
        }
        return best;
    }

    // Whether the position is so good that it holds near the horizon, or even after a pass. With
    // only pawns left a pass may be better than any move, so it is not tried.
    bool is_plainly_enough(const Node& node, int beta) {
        const auto& [position, depth, ply, standing] = node;
        if (!standing || *standing < beta || std::abs(beta) >= least_mate) {
            return false;
        }
        if (depth <= 6 && *standing - 85 * depth >= beta) {
            return true;
        }
        const Bitboard pieces =
            position.pieces(position.side_to_move()) & ~position.pieces(PieceType::Pawn);
        return depth >= 2 && several(pieces) &&
               -score_of(position.after_passing(), {-beta, 1 - beta}, depth - 4 - depth / 5,
                         ply + 1) >= beta;
    }

    // Near the horizon, a quiet move that comes late or from far behind is not worth a look.
    static bool is_hopeless(const Node& node, int alpha, int tried) {
        return node.standing && node.depth <= 4 &&
               (tried >= 4 + 2 * node.depth * node.depth ||
                *node.standing + 90 + 100 * node.depth <= alpha);
    }

    // Moves after the first are expected to be worse, and late quiet ones get less depth to show
    // it.
    int score_of_move(const Node& node, const Position& next, Window window, int tried,
                      bool is_quiet) {
        if (tried > 0) {
            const int lateness =
                static_cast<int>(std::bit_width(static_cast<unsigned>(tried)) *
                                 std::bit_width(static_cast<unsigned>(node.depth)));
            const int reduction =
                is_quiet && tried >= 2 && node.depth >= 3
                    ? std::min((lateness + (window.is_narrow() ? 4 : 0)) / 6, node.depth - 2)
                    : 0;
            const int score = -score_of(next, {-window.alpha - 1, -window.alpha},
                                        node.depth - 1 - reduction, node.ply + 1);
            if (score <= window.alpha || (reduction == 0 && window.is_narrow())) {
                return score;
            }
        }
        return -score_of(next, window.turned(), node.depth - 1, node.ply + 1);
    }

    Choice best_move(const Node& node, Move remembered, Window window) {
        const Position& position = node.position;
        const bool is_in_check = position.in_check();
        const MoveList moves = order_.of(position, remembered, node.ply);
        Choice best{no_move, moves.empty() && !is_in_check ? 0 : node.ply - mate};
        for (int tried = 0; tried < static_cast<int>(moves.size()); ++tried) {
            const Move move = moves[tried];
            const Position next = position.after(move);
            const bool is_quiet = gain_of(position, move) == 0 && !is_in_check && !next.in_check();
            if (is_quiet && best.score > -least_mate && is_hopeless(node, window.alpha, tried)) {
                continue;
            }
            const int score = score_of_move(node, next, window, tried, is_quiet);
            if (is_spent()) {
                break;
            }
            if (score > best.score) {
                best = {move, score};
                choice_ = node.ply == 0 ? best : choice_;
            }
            if (score >= window.beta) {
                order_.learn(position, {moves.begin(), moves.begin() + tried + 1}, node.depth,
                             node.ply);
                break;
            }
            window.alpha = std::max(window.alpha, score);
        }
        return best;
    }

    // Once the nodes are spent, what it returns means nothing.
    int score_of(const Position& position, Window window, int depth, int ply) {
        using Bound = Memory::Bound;
        const std::uint64_t key = position.key();
        if (is_spent() || (ply > 0 && is_drawn(position, key))) {
            return 0;
        }
        const bool is_in_check = position.in_check();
        depth += is_in_check && ply > 0 ? 1 : 0;
        if (depth <= 0 || ply >= deepest) {
            return position.has_legal_move() || is_in_check ? settle(position, window, ply) : 0;
        }
        ++nodes_;
        Memory& slot = table_[key & (table_.size() - 1)];
        const Memory known = slot.key == key ? slot : Memory{};
        if (const int score = shift_mate(known.score, -ply);
            window.is_narrow() && known.depth >= depth &&
            known.bound != (score >= window.beta ? Bound::AtMost : Bound::AtLeast)) {
            return score;
        }
        path_.push_back(key);
        // A position that has no good move on record is seldom important.
        depth -= depth >= 4 && ply > 0 && known.move == no_move ? 1 : 0;
        const Node node{
            position, depth, ply,
            window.is_narrow() && !is_in_check ? std::optional{judge(position)} : std::nullopt};
        const Choice best = is_plainly_enough(node, window.beta)
                                ? Choice{known.move, window.beta}
                                : best_move(node, ply == 0 ? choice_.move : known.move, window);
        path_.pop_back();
        const Bound bound = best.score > window.alpha ? Bound::Exact : Bound::AtMost;
        slot = {key, best.move, static_cast<std::int16_t>(shift_mate(best.score, ply)),
                static_cast<std::int8_t>(depth),
                best.score >= window.beta ? Bound::AtLeast : bound};
        return best.score;
    }

    Effort effort_;
    std::vector<Memory> table_;
    std::vector<std::uint64_t> path_;  // the keys of the positions before this one
    MoveOrder order_;
    Choice choice_{no_move};
    int depth_ = 0;
    int nodes_ = 0;
};

}  // namespace

Choice search(const Game& game, Effort effort) {
    return Search{game, effort}.run(game.position());
}

}  // namespace chesshive::chess
