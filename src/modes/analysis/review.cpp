#include "modes/analysis/review.hpp"

#include <algorithm>
#include <cmath>

#include "engine/notation.hpp"

namespace chesshive::modes {
namespace {

std::string_view mark_for(double lost) {
    if (lost >= 15) {
        return "blunder";
    }
    if (lost >= 10) {
        return "mistake";
    }
    return lost >= 5 ? "inaccuracy" : "";
}

}  // namespace

double winning_chance(int centipawns) {
    return 100 / (1 + std::exp(-0.00368208 * centipawns));
}

std::vector<Verdict> review(const chess::Game& game, const std::vector<Evaluation>& evaluations) {
    std::vector<Verdict> verdicts;
    for (hive::Ply ply = 1; ply <= std::ssize(game.moves()); ++ply) {
        const auto& position = game.position_before(ply - 1);
        const auto& before = evaluations.at(ply - 1);
        const auto best = from_uci(position, before.best);
        const double change =
            winning_chance(evaluations.at(ply).centipawns) - winning_chance(before.centipawns);
        // The engine's own move loses nothing, whatever a deeper look then shows.
        const double lost =
            !best || best == game.moves().at(ply - 1)
                ? 0
                : std::max(0.0, position.side_to_move() == chess::Color::White ? -change : change);
        const auto mark = mark_for(lost);
        verdicts.push_back({ply,
                            std::clamp(103.1668 * std::exp(-0.04354 * lost) - 3.1669, 0.0, 100.0),
                            mark, mark.empty() ? "" : to_san(position, *best)});
    }
    return verdicts;
}

}  // namespace chesshive::modes
