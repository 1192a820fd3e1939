// Duplicate Chess: four players on four ordinary boards, each making one move on two of them.
#pragma once

#include "engine/game.hpp"

namespace chesshive::duplicate {

// In the order of play.
enum class Seat { North, South, East, West };
enum class Board { NorthWest, NorthEast, SouthWest, SouthEast };

constexpr std::array seats{Seat::North, Seat::South, Seat::East, Seat::West};
constexpr std::array boards{Board::NorthWest, Board::NorthEast, Board::SouthWest, Board::SouthEast};

// "north"; "nw"
std::string_view name(Seat seat);
std::string_view name(Board board);
// In either letter case.
std::optional<Board> parse_board(std::string_view text);

chess::Color color_of(Seat seat);
Seat player_at(Board board, chess::Color color);
std::array<Board, 2> boards_of(Seat seat);

// What a player does on both boards. It may be a capture, or en passant, on one of them alone.
struct Step {
    static Step of(chess::Move move) { return {move.from(), move.to(), move.promotion()}; }

    std::optional<chess::Move> legal_in(const chess::Position& position) const;
    // "e2e4", "e7e8q"
    std::string text() const;

    bool operator==(const Step&) const = default;

    chess::Square from;
    chess::Square to;
    std::optional<chess::PieceType> promotion;
};

class Game {
public:
    // The step must be one of the legal ones.
    void play(Step step);

    const std::vector<Step>& steps() const { return steps_; }
    const chess::Game& on(Board board) const { return games_.at(static_cast<std::size_t>(board)); }
    Seat turn() const { return seats.at(steps_.size() % seats.size()); }

    // Checkmate, stalemate, or a draw by repetition or fifty rounds. These endings are provisional.
    chess::Status status() const;
    std::optional<Seat> loser() const;
    // Whoever gives check to the loser. The others draw.
    std::vector<Seat> winners() const;

    // Both are empty once the game has ended.
    std::vector<Step> legal() const;
    std::vector<Step> legal_only_on(Board board) const;

    // On both of the mover's boards, whether or not the game has ended.
    bool fits(Step step) const;

    // The pieces whose twin, on their owner's other board, has been captured.
    chess::Bitboard ghosts(Board board) const;

private:
    std::vector<Step> steps_on(Board board, bool fitting) const;
    std::vector<Seat> checkers() const;
    std::size_t quiet_steps() const;
    bool has_repeated_thrice() const;

    std::array<chess::Game, boards.size()> games_{chess::Game{}, chess::Game{}, chess::Game{},
                                                  chess::Game{}};
    std::vector<Step> steps_;
    std::size_t last_irreversible_ = 0;  // how many steps there were after a capture or pawn move
};

}  // namespace chesshive::duplicate
