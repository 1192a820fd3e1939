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

double accuracy_for(double lost) {
    constexpr double uncertainty_bonus = 1;
    const double fitted =
        103.1668100711649 * std::exp(-0.04354415386753951 * lost) - 3.166924740191411;
    return std::clamp(fitted + uncertainty_bonus, 0.0, 100.0);
}

// A mate matters less, the more the game is decided without it.
std::string_view mark_for_mate(int winners_lead) {
    if (winners_lead >= winning_centipawns) {
        return "inaccuracy";
    }
    return winners_lead > 700 ? "mistake" : "blunder";
}

// `sign` is 1 for a move of White's.
MoveVerdict verdict_on(const Evaluation& before, const Evaluation& after, int sign) {
    const double lost = std::max(
        0.0, sign * (winning_chance(before.centipawns) - winning_chance(after.centipawns)));
    MoveVerdict verdict{.accuracy = accuracy_for(lost), .mark = mark_for(lost)};
    if (before.mate == sign && after.mate && after.mate != sign) {
        verdict.mate = "missed";
        verdict.mark = mark_for_mate(sign * after.centipawns);
    } else if (before.mate == 0 && after.mate == -sign) {
        verdict.mate = "allowed";
        verdict.mark = mark_for_mate(-sign * before.centipawns);
    }
    return verdict;
}

// As far as it is legal, with a space before each move.
std::string spell_sequel(chess::Position position, const std::vector<std::string>& sequel) {
    std::string text;
    for (const auto& uci : sequel) {
        const auto move = from_uci(position, uci);
        if (!move) {
            break;
        }
        text += ' ' + to_san(position, *move);
        position = position.after(*move);
    }
    return text;
}

}  // namespace

double winning_chance(int centipawns) {
    return 100 / (1 + std::exp(-0.00368208 * centipawns));
}

void fill_in_scores(const chess::Game& game, std::vector<Evaluation>& evaluations) {
    for (std::size_t ply = game.moves().size(); ply-- > 0;) {
        auto& here = evaluations.at(ply);
        if (!here.is_scored && here.best == to_uci(game.moves()[ply])) {
            const auto& next = evaluations.at(ply + 1);
            here = {next.centipawns, here.best, next.mate, next.is_scored};
        }
    }
    for (std::size_t ply = 1; ply < evaluations.size(); ++ply) {
        if (!evaluations[ply].is_scored) {
            evaluations[ply].centipawns = evaluations[ply - 1].centipawns;
        }
    }
}

std::vector<MoveVerdict> review(const chess::Game& game,
                                const std::vector<Evaluation>& evaluations) {
    std::vector<MoveVerdict> verdicts;
    for (Ply ply = 1; ply <= std::ssize(game.moves()); ++ply) {
        const auto& position = game.position_before(ply - 1);
        const auto& before = evaluations.at(ply - 1);
        const auto& after = evaluations.at(ply);
        if (!before.is_scored || !after.is_scored) {
            continue;
        }
        const auto best = from_uci(position, before.best);
        // The engine's own move loses nothing, whatever a deeper look then shows.
        auto verdict =
            !best || best == game.moves().at(ply - 1)
                ? MoveVerdict{.accuracy = 100}
                : verdict_on(before, after, position.side_to_move() == Color::White ? 1 : -1);
        verdict.ply = ply;
        if (!verdict.mark.empty()) {
            verdict.better = to_san(position, *best);
            verdict.line = verdict.better + spell_sequel(position.after(*best), before.sequel);
        }
        verdicts.push_back(std::move(verdict));
    }
    return verdicts;
}

}  // namespace chesshive::modes
