// The one path by which a player's move is admitted, whichever way it came in.
#pragma once

#include "hive/admission.hpp"
#include "node/update.hpp"

namespace chesshive::node {

// Tidies the name, and cuts it to what the wire holds.
hive::Player make_player(std::string_view name, Address address);

// Counts the player's moves that stand, so a displaced one is refunded.
hive::Allowance allowance(const State& state, const hive::Player& player);

// The game, or why there is none to show.
Result<hive::Line, hive::Refusal> find_game(const State& state, hive::GameId game);

// Why the player may do nothing at this node, if that is so.
std::optional<hive::Refusal> bar_to_acting(const State& state, const hive::Player& player);

// Why the player has no say in the game's next move, whichever move it is.
std::optional<hive::Refusal> bar_to_moving(const State& state, hive::GameId game,
                                           const hive::Line& line, const hive::Player& player,
                                           const hive::Allowance& allowance);

// The active classic games in which the player may move now.
std::vector<hive::GameId> open_games(const State& state, const hive::Player& player);

struct Attempt {
    hive::GameId game;
    std::string typed;
    hive::Player player;
    store::Contact contact;
    std::optional<hive::Ply> ply;  // if given, the move is refused once the game has moved on
};

struct Played {
    hive::Ply ply = 0;
    std::string san;
    std::vector<hive::GameId> started;  // in place of a game that the move ended
};

// In a game of a series the move is handed to its mode, as a vote.
Result<chess::Move, hive::Refusal> check_move(const State& state, const Attempt& attempt);
Result<Played, hive::Refusal> play_move(Update& update, const Attempt& attempt);

}  // namespace chesshive::node
