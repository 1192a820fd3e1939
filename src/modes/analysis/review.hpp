// From an engine's evaluations to a verdict on each move. docs/modes.md gives the formulas.
#pragma once

#include "hive/types.hpp"
#include "modes/analysis/uci.hpp"

namespace chesshive::modes {

// White's chance of winning, from 0 to 100.
double winning_chance(int centipawns);

struct MoveVerdict {
    Ply ply = 0;
    double accuracy = 0;
    std::string_view mark;  // "inaccuracy", "mistake", "blunder" or empty
    std::string better;     // in SAN, for a move that has a mark
    std::string_view mate;  // "missed", "allowed" or empty
    std::string line{};     // the better move and what would follow it, in SAN
};

// Where the engine gave no score but its move was played, the score is that of the next position.
// Any other keeps the last one's centipawns, for the graph, and stays unscored.
void fill_in_scores(const chess::Game& game, std::vector<Evaluation>& evaluations);

// There is an evaluation for each position of the game, the first and the last included.
// A move to or from a position with no score gets no verdict.
std::vector<MoveVerdict> review(const chess::Game& game,
                                const std::vector<Evaluation>& evaluations);

}  // namespace chesshive::modes
