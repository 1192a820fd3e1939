// Asks a chess engine about positions, by the Universal Chess Interface.
#pragma once

#include "base/process.hpp"
#include "engine/game.hpp"

namespace chesshive::modes {

// Any greater advantage, a forced mate too, counts as this.
constexpr int winning_centipawns = 1'000;

struct Evaluation {
    int centipawns = 0;  // for White
    std::string best;    // in UCI; empty where there is no move
};

class Engine {
public:
    // The command's time limit is for all that is asked.
    explicit Engine(const Invocation& command)
        : dialogue_(command), time_limit_(command.time_limit) {}

    // Of the position after so many of the game's moves.
    Result<Evaluation> evaluate(const chess::Game& game, std::size_t plies);
    bool is_out_of_time() const { return dialogue_.is_out_of_time(); }

private:
    Dialogue dialogue_;
    Duration time_limit_;
    bool is_ready_ = false;
};

}  // namespace chesshive::modes
