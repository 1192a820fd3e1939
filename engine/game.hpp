// A series of moves from a position: its history, its captures and how it stands.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/position.hpp"

namespace chesshive::chess {

enum class Status {
    Active,
    Checkmate,
    Stalemate,
    DrawRepetition,
    Draw50Move,
    DrawInsufficientMaterial,
    DrawAgreement,
    Resignation,
    Abandoned,
    Timeout,
};

// Game never gives these.
constexpr bool is_decided_by_people(Status status) {
    return status >= Status::DrawAgreement;
}

std::string_view name(Status status);
std::optional<Status> parse_status(std::string_view text);

class Game {
public:
    explicit Game(const Position& start = Position::initial()) : positions_{start} {}

    // The move must be legal. A draw does not stop play: recorded games often go on past one.
    void play(Move move);

    const Position& position() const { return positions_.back(); }
    const std::vector<Move>& moves() const { return moves_; }

    // The position after this many moves, in which `moves()[index]` was played.
    const Position& position_before(std::size_t index) const { return positions_.at(index); }

    // Draws are automatic; checkmate comes first.
    Status status() const;

    // The pieces that this side has lost, the most valuable first.
    std::vector<PieceType> captured(Color owner) const;

private:
    bool has_repeated_thrice() const;

    std::vector<Position> positions_;
    std::vector<Move> moves_;
};

}  // namespace chesshive::chess
