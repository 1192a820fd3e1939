// Positions and games for the engine's tests.
#pragma once

#include <random>

#include "engine/game.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::chess {

inline Position position_of(std::string_view fen) {
    return *Position::from_fen(fen);
}

inline Game game_of(std::string_view moves) {
    Game game;
    for (const auto typed : words(moves)) {
        game.play(*read_move(game.position(), typed));
    }
    return game;
}

inline Game random_game(unsigned seed, std::size_t most_plies) {
    std::mt19937 random{seed};
    Game game;
    while (game.moves().size() < most_plies && game.status() == Status::Active) {
        const auto moves = game.position().legal_moves();
        game.play(moves[random() % moves.size()]);
    }
    return game;
}

}  // namespace chesshive::chess
