// The one path by which a player's move is admitted, whichever way it came in.
#pragma once

#include "node/players/people.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::node {

// Counts the player's moves that stand, so a displaced one is refunded. Free ones are left out.
hive::Allowance allowance(const ReadTransaction& state, const Player& player);

// Those of them that count for the limit, in any stretch of time.
int moves_used(const ReadTransaction& state, const Player& player, Time start, Time end);

// Adds the facts `game`, and `active`: the games in which to play instead.
Refusal about_game(const ReadTransaction& state, GameId game, Refusal refusal);

// The game, or why there is none to show.
Result<Game, Refusal> find_game(const ReadTransaction& state, std::optional<GameId> id);

// The same, unless it is local.
Result<Game, Refusal> find_shared_game(const ReadTransaction& state, std::optional<GameId> id);

// The game, if it is in play and the player may act at this node.
Result<Game, Refusal> find_game_to_play_in(const ReadTransaction& state, std::optional<GameId> id,
                                           const Player& player);

// The same, unless it is local.
Result<Game, Refusal> find_game_to_act_in(const ReadTransaction& state, std::optional<GameId> id,
                                          const Player& player);

// Why the player may do nothing at this node, if that is so.
std::optional<Refusal> refusal_to_visit(const ReadTransaction& state, const Player& player);

// The same for anything that goes to the hive.
std::optional<Refusal> refusal_to_act(const ReadTransaction& state, const Player& player);

// Why the player has no say in the game's next move, whichever move it is.
std::optional<Refusal> refusal_to_move(const ReadTransaction& state, const Game& game,
                                       const Player& player, const hive::Allowance& allowance);

// Either of those two, as things stand.
std::optional<Refusal> refusal_of_turn(const ReadTransaction& state, const Game& game,
                                       const Player& player);

// Those of the games in which the player has a say now, the furthest first.
std::vector<GameId> open_among(const ReadTransaction& state, std::vector<GameId> games,
                               const Player& player);

// The shared games in play, and those with seats that the player has a seat in or watches.
std::vector<GameId> in_play_for(const ReadTransaction& state, const Player& player);

// The same, those in which the player has a say first. The very first is their lead. Their own
// local games come last.
std::vector<GameId> games_for(const ReadTransaction& state, const Player& player);

// Of an act that only its owner may do, from somebody who has not shown that they are. For a move
// its facts are `game`, `ply` and `move`.
constexpr Reason unproved{"refusal.unproved", Obstacle::Rule};

struct Attempt {
    std::optional<GameId> game;
    std::string typed;
    std::optional<Ply> ply{};    // if given, the move is refused once the game has moved on
    bool offers_a_draw = false;  // to the person who is the opponent, if there is one
};

// The success's facts are `game`, `ply`, `move`, whether it was `free`, the games that are
// `started` in its place, and any ply that came at once in `answer`, or else any `opponent`. An
// offer of a draw that meets the opponent's own ends the game instead.
Outcome play_move(WriteTransaction& update, const Actor& actor, const Attempt& attempt);

}  // namespace chesshive::node
