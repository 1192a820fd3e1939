// What a typed move could mean, before any position is looked at.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/position.hpp"

namespace chesshive::chess {

struct Pattern {
    std::optional<PieceType> piece;  // none if a whole square names the mover, whatever it is
    Bitboard from = all_squares;
    Bitboard to = 0;
    bool captures = false;
    std::optional<PieceType> promotion;
};

struct Spelling {
    std::optional<int> number;
    std::optional<Color> side;  // one dot after the number is White's, and several are Black's
    std::optional<Wing> castling;
    Pattern pattern;

    // A leading B is a bishop or a file. The rival reading is tried if the first fits no move, or
    // at once if the letter case gives no hint.
    std::optional<Pattern> rival;
    bool rival_is_equal = false;
};

// Takes a move with its number, signs and remarks, in symbols or English words.
std::optional<Spelling> read_spelling(std::string_view typed);

// The moves of "3...Nf6 4. Ng5", each with its number. None if the text holds anything else.
std::vector<std::string_view> split_moves(std::string_view typed);

}  // namespace chesshive::chess
