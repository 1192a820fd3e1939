// The positions that somebody has been shown, which a bare move may answer.
#pragma once

#include "hive/types.hpp"

namespace chesshive::store {

// A game's board: `ply` is the one to be played next.
struct Shown {
    GameId game;
    Ply ply = 0;

    bool operator==(const Shown&) const = default;
};

// A position outside any game.
struct PuzzlePrompt {
    std::string command;  // that goes before the move which answers it
    std::string fen;
};

struct Showing {
    std::vector<Shown> boards{};
    std::optional<PuzzlePrompt> prompt{};
};

// "3:12 V1:5"
std::string spell(const std::vector<Shown>& boards);
std::vector<Shown> read_boards(std::string_view text);

}  // namespace chesshive::store
