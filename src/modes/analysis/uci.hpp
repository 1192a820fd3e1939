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
    // 1 if White can force mate, -1 if Black can, else 0. Release 0.1.0 did not keep it.
    std::optional<int> mate;
    // An engine may give no score for a move from its book, or for the only one.
    bool is_scored = true;
    // What the engine expects after its move, in UCI and unchecked. Release 0.1.0 did not keep it.
    std::vector<std::string> sequel{};
};

class Engine {
public:
    // The command's time limit is for all that is asked.
    explicit Engine(const Invocation& command)
        : dialogue_(command), time_limit_(command.time_limit) {}

    // Of the position after so many of the game's moves.
    Result<Evaluation> evaluate(const chess::Game& game, std::size_t plies);
    // So that what the engine has learnt of this game colours no other.
    void end_game() { is_in_a_game_ = false; }
    bool is_out_of_time() const { return dialogue_.is_out_of_time(); }
    bool has_greeted() const { return has_greeted_; }

private:
    Result<Evaluation> ask(const std::string& question, const chess::Position& position);

    Dialogue dialogue_;
    Duration time_limit_;
    bool has_greeted_ = false;
    bool is_in_a_game_ = false;
};

}  // namespace chesshive::modes
