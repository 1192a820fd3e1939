// A command as a person writes it, and the pieces that many verbs read from it.
#pragma once

#include "store/local/shown.hpp"

namespace chesshive::commands {

struct Sentence {
    // Takes the game that the arguments begin with, or else gives the one that is answered.
    std::optional<GameId> take_game();

    std::string_view arguments;              // what follows the verb
    std::optional<store::Shown> answered{};  // the board that the message replies to
    std::optional<Ply> ply{};                // that a program gives with it
    std::optional<GameId> game{};            // that is already chosen, so the arguments name none
};

// Takes `42`, `#42`, `V1` or `game 42:` from the start of the text. `42.` is a move's number
// instead.
std::optional<GameId> take_game(std::string_view& text);

// A move, alone or after the latest ones of its game.
bool looks_like_play(std::string_view text);

// Leaves out the words after a move, as in "e4 thanks", unless one of them may be a move too.
std::string_view move_in(std::string_view text);

// Takes "(=)", "draw?" or "and I offer a draw" from the end of a move. Says whether it was there.
bool take_draw_offer(std::string_view& text);
constexpr std::string_view draw_offer_mark = " (=)";

// "White", "w", "for black"
std::optional<Color> parse_side(std::string_view word);

}  // namespace chesshive::commands
