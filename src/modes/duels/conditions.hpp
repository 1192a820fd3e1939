// Conditional moves: the answers that a player has left with their own node, unseen by the echo.
#pragma once

#include "modes/duels/duel.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::duels {

class Conditions {
public:
    static constexpr std::size_t most_lines = 20;
    static constexpr std::size_t longest_line = 40;

    // Those of one side's that the game can still follow.
    Conditions(const ReadTransaction& state, const Duel& duel, Color side);

    // A line from the present position, in which the opponent moves first and the player last. It
    // takes the place of any that answers the same move otherwise. Says whether there was room.
    bool add(const std::vector<chess::Move>& moves);
    void clear() { lines_.clear(); }
    void save(WriteTransaction& update) const;

    // The move to play now.
    std::optional<chess::Move> answer() const;
    // Each as "2. Nf3 Nc6 3. Bb5 a6".
    std::vector<std::string> spelled() const;

private:
    // Every move of the game, in UCI.
    using Moves = std::vector<std::string>;

    GameId game_;
    Color side_;
    chess::Position position_;
    Moves played_;
    std::vector<Moves> lines_;
};

}  // namespace chesshive::modes::duels
