// Operations on UTF-8 text that must see whole characters.
#pragma once

#include <string>
#include <string_view>

namespace chesshive {

// The longest prefix of at most `bytes` bytes that ends between characters.
std::string_view clamp_bytes(std::string_view text, std::size_t bytes);

// Of a text that is not empty.
std::string_view first_character(std::string_view text);

// How many columns of a terminal a line takes. An escape sequence that sets a colour takes none.
std::size_t width_of(std::string_view line);

// Takes one character, or one such sequence, from a line that is not empty.
std::string_view take_piece(std::string_view& line);

std::size_t count_characters(std::string_view text);

// The text with a question mark for each byte that is not UTF-8.
std::string well_formed(std::string_view text);

// The text as one harmless line: control characters (C0, C1, line separators and direction
// overrides) become spaces, and bytes that are not UTF-8 become question marks.
std::string printable(std::string_view text);

// Printable text with each run of white space made one space, and none at either end.
std::string tidy(std::string_view text);

// Breaks each line that is too long, between words where it can, keeping its indentation. A line
// that is a link is left alone.
std::string wrap(std::string_view text, std::size_t columns);

// Filled with spaces on the right.
std::string pad(std::string_view text, std::size_t columns);

// What is left when letter case and spacing do not matter.
std::string fold_case_and_spacing(std::string_view text);

}  // namespace chesshive
