// What a page may ask of the engine. A question is lines of text, and its answer is JSON. One that
// cannot be answered gives {"error": why}.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace chesshive::wasm {

using Answer = Result<std::string>;

// The first two lines of these are a game: the FEN of its start, and its moves in UCI.

// Of what was typed, in a third line: the `kind` (`legal` or a refusal's), its `cause`, and the
// `moves` that may be meant.
Answer read_typed(std::string_view question);

// The game as the `data`, `states` and `leads` of a board, its `sans`, `status`, `winner` and
// `side`, the `legal` moves, and the `winner_on_time` should that side's flag fall.
Answer look_at(std::string_view question);

// With a level in a third line: the bot's move, in UCI.
Answer ask_bot(std::string_view question);

// What a bot says to the offer of a draw from the side to move.
Answer offer_draw(std::string_view question);

// A line with a game's index, and then a FEN or a file of PGN. The answer has the `names` of all
// its games, and that one's `head`, `fen`, `result` and `line`, or else its `fault`.
Answer read_text(std::string_view question);

// A game of PGN however it is spelled, as the lines of the export format.
Answer export_text(std::string_view question);

// A line with a move to add, or an empty one, and then a list of Duplicate Chess. The answer is the
// game, or its `refusal`.
Answer play_duplicate(std::string_view question);

// A line with a board for its PGN, or an empty one for the list to save, and then the list.
Answer export_duplicate(std::string_view question);

// A text as the list of its lines.
std::string lines_json(std::string_view text);

// The module's two functions, by which a page asks all of these.
extern "C" char* question_of_size(std::size_t bytes);
extern "C" const char* answer();

}  // namespace chesshive::wasm
