// Finds what is meant by a sentence such as "I play Ng5 in game 3, thanks".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hive/types.hpp"

namespace chesshive::robot {

// A closing "!?" is a mark on a move, and asks nothing.
bool is_a_question(std::string_view text);

struct Intent {
    std::string_view verb;
    std::string arguments;
};

// A move that is only spoken of, asked about or hedged is none.
std::vector<Intent> intents_in(std::string_view line);

// "In the other game"
bool speaks_of_another_game(std::string_view text);
// That, or only "the other"
bool may_speak_of_another_game(std::string_view text);
// "My vote:"
bool heads_a_vote(std::string_view text);
bool asks_to_be_deleted(std::string_view text);
bool is_hedged(std::string_view text);
// "Oops, I meant Bc4"
bool takes_a_move_back(std::string_view text);
// As in "f4 (only kidding)" or "Nf3 (or Nc3)".
bool has_doubt_in_brackets(std::string_view text);

std::optional<std::string_view> first_move_in(std::string_view text);
// "game 3", "#3" or "V1"
std::vector<GameId> games_in(std::string_view text);

}  // namespace chesshive::robot
