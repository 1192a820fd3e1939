// From what a person typed or saved to a game, or to its first wrong move and the reason.
#pragma once

#include "engine/duplicate/game.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::duplicate {

// Over 15,000 moves.
constexpr std::size_t longest_list = 100'000;

struct Refusal {
    enum class Kind { Unreadable, Ambiguous, Illegal, GameOver, TooLong };

    struct Objection {
        Board board;
        // The name of a cause of the engine's, or `ghost` where the piece's twin was captured.
        std::string_view cause;
    };

    Kind kind;
    std::size_t number = 0;  // of the move, from 1
    Seat seat = Seat::North;
    std::string typed{};                  // made short and printable
    std::vector<Objection> objections{};  // for Illegal: one board, or both
    std::vector<Step> candidates{};       // for Ambiguous
};

std::string_view name(Refusal::Kind kind);

// Any spelling that means one move which both boards allow, such as Nf3 for g1f3.
Result<Step, Refusal> read_step(const Game& game, std::string_view typed);

// Moves apart by spaces, commas or lines, with or without round numbers. A word that begins with
// "#" starts a comment.
Result<Game, Refusal> read_game(std::string_view text);

}  // namespace chesshive::duplicate
