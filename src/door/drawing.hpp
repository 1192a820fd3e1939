// Boards and columns for a screen of 80 by 24.
#pragma once

#include "render/phrases.hpp"

namespace chesshive::door {

struct Marks {
    bool is_flipped = false;
    std::optional<chess::Square> cursor;
    std::optional<chess::Square> selected;
};

// 18 lines in 16 colours. Half blocks put each edge in mid-line, so that pieces stand in the
// centre.
std::string draw_board(const chess::Game& game, const Marks& marks);

// Plain ASCII, in as many lines.
std::string draw_plain_board(const chess::Game& game, const Marks& marks);

// `left` is a board. Each line on the right is cut to fit.
std::string beside(std::string_view left, std::string_view right);

// Cuts each line to the width. Escape sequences take no room.
std::string clip(std::string_view text, std::size_t columns);

constexpr std::size_t board_columns = 45;

}  // namespace chesshive::door
