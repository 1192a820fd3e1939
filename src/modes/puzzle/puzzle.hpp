// A puzzle, and an attempt at it.
#pragma once

#include "engine/typed_move.hpp"
#include "modes/puzzle/goal.hpp"
#include "node/read_transaction.hpp"

namespace chesshive::modes {

constexpr std::string_view puzzles_id = "puzzles";
constexpr std::string_view piece_puzzles_id = "piece_puzzles";

// Each kind is a mode on the wire, since release 0.1.0 knows only mates.
constexpr std::string_view mode_of(PuzzleKind puzzle_kind) {
    return puzzle_kind == PuzzleKind::Mate ? puzzles_id : piece_puzzles_id;
}

bool has_puzzles(const ReadTransaction& state, PuzzleKind puzzle_kind);

bool is_day(std::string_view text);

// "2026-02-05" or "piece-2026-02-05"
std::string puzzle_name(PuzzleKind puzzle_kind, const std::string& day);

// The latest day whose puzzle may be shown.
std::string last_puzzle_day(const ReadTransaction& state);

struct Puzzle {
    // The first that the arbiter posted for that day which this node can prove.
    static std::optional<Puzzle> of_day(const ReadTransaction& state, PuzzleKind puzzle_kind,
                                        const std::string& day);
    // Up to this day, the latest first.
    static std::vector<Puzzle> latest(const ReadTransaction& state, PuzzleKind puzzle_kind,
                                      int most, const std::string& day = "");

    // As `puzzle_at`, but with no search if it has been remembered.
    static std::optional<Puzzle> recall(const ReadTransaction& state,
                                        const chess::Position& position, PuzzleKind puzzle_kind);

    // A proof can take a second, and each solve shows it again.
    void remember(store::Store& store) const;

    Goal goal() const { return {puzzle_kind, position}; }
    // A right line, against the longest defence.
    chess::Game solution() const;
    // "1. Qh5+ Kg8 2. Qf7#"
    std::string answer() const;
    // Whether a later one has come, so that its answer may be shown.
    bool is_past(const ReadTransaction& state) const;

    chess::Position position;  // with its counters at their start
    PuzzleKind puzzle_kind = PuzzleKind::Mate;
    int moves = 0;  // in which to do it
    std::string remembered_answer{};
    std::string source{};  // empty for one of our own
    std::string day{};
    std::string name{};
    Time posted{};
    int solved_by = 0;
    std::vector<Byline> solvers{};  // the first few
};

// The puzzle in a position, if it holds one.
std::optional<Puzzle> puzzle_at(const chess::Position& position,
                                PuzzleKind puzzle_kind = PuzzleKind::Mate,
                                int most = longest_puzzle);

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
