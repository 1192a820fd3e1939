// A puzzle, and an attempt at it.
#pragma once

#include "engine/typed_move.hpp"
#include "node/state.hpp"

namespace chesshive::modes {

constexpr std::string_view puzzles_id = "puzzles";

struct Puzzle {
    // The first that the arbiter posted for that day whose mate this node can prove.
    static std::optional<Puzzle> of_day(const node::State& state, const std::string& day);
    // Up to this day, the latest first.
    static std::vector<Puzzle> latest(const node::State& state, int most,
                                      const std::string& day = "");

    // "1. Qh5+ Kg8 2. Qf7#"
    std::string answer() const;

    chess::Position position;  // with its counters at their start
    int moves = 0;             // in which to mate
    std::string source{};      // empty for one of our own
    std::string name{};        // its day
    Time posted{};
    std::vector<hive::Byline> solvers{};  // the first first
};

// The puzzle in a position, if it holds one.
std::optional<Puzzle> puzzle_at(const chess::Position& position);

// The moves of a game, numbered.
std::string spell_moves(const chess::Game& game);

struct Progress {
    enum class Verdict { Wrong, Right, Solved };

    Verdict verdict = Verdict::Right;
    chess::Game game;                             // the right moves so far, and the defence
    std::string wrong{};                          // the move that was not
    std::optional<chess::MoveRefusal> refusal{};  // if it was not even legal
};

// The moves may be the solver's own or both sides', and may go on from `so_far` or start again.
Progress try_moves(const Puzzle& puzzle, const chess::Game& so_far, std::string_view typed);

// The moves in a text, without their numbers.
std::vector<std::string_view> moves_in(std::string_view typed);

}  // namespace chesshive::modes
