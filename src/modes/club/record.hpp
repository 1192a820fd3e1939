// A person's club rating, which follows from their finished games and is never stored.
#pragma once

#include "modes/club/bot_game.hpp"
#include "render/json.hpp"

namespace chesshive::modes {

// What every list says of a game. Only a rated one that has ended has a `rating` and a `change`.
Json bot_game_json(const ReadTransaction& state, const BotGame& bot_game);

Json record_json(const ReadTransaction& state, const Player& player);
// The level and rating of each bot.
Json bots_json();

// Everyone who has finished a rated game, the highest first.
Json ratings_json(const ReadTransaction& state);

}  // namespace chesshive::modes
