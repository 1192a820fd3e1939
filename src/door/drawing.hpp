// Boards and columns for a screen of 80 by 24.
#pragma once

#include "render/phrases.hpp"

namespace chesshive::door {

struct Marks {
    bool is_flipped = false;
    std::optional<chess::Square> cursor;
    std::optional<chess::Square> selected;
};

// All 24 lines, in 16 colours. Half blocks make each square six dots by six.
std::string draw_board(const chess::Game& game, const Marks& marks);
constexpr std::size_t board_columns = 49;

// 18 lines of plain ASCII.
std::string draw_plain_board(const chess::Game& game, const Marks& marks);
constexpr std::size_t plain_board_columns = 45;

// `left` is a board, which takes so many columns. Each line on the right is cut to fit.
std::string beside(std::string_view left, std::size_t columns, std::string_view right);

// Escape sequences take no room, and all are kept.
std::string clip(std::string_view text, std::size_t columns);

}  // namespace chesshive::door
