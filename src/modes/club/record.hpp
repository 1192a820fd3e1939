// A person's club rating, which follows from their finished games and is never stored.
#pragma once

#include "modes/club/bot_game.hpp"
#include "render/json.hpp"

namespace chesshive::modes {

// A game with a result, as it was for one of its players.
struct ClubResult {
    GameId id;
    Color side = Color::White;
    bool is_rated = false;
    std::variant<int, Player> opponent;  // a bot's level, or a person
    int opponents_rating = 0;            // when it began
    hive::Ending end;
    Time ended_at;
    std::size_t plies = 0;
};

// A mode whose games count for the club rating, even while it is off.
class CountsForTheClub {
public:
    virtual ~CountsForTheClub() = default;

    // Under any of the person's names.
    virtual std::vector<ClubResult> results_of(const ReadTransaction& state,
                                               const Player& player) const = 0;
    // Each name under which somebody has begun a rated game.
    virtual std::vector<Player> rated_names(const ReadTransaction& state) const = 0;
};

int club_rating(const ReadTransaction& state, const Player& player);

// What every list says of a game with a result. Only a rated one has a `rating` and a `change`.
Json result_json(const ReadTransaction& state, const Player& player, const ClubResult& result);
// The same, or less of one that has none.
Json bot_game_json(const ReadTransaction& state, const BotGame& bot_game);

Json record_json(const ReadTransaction& state, const Player& player);
// The level and rating of each bot.
Json bots_json();

// Everyone who has finished a rated game, the highest first.
Json ratings_json(const ReadTransaction& state);

}  // namespace chesshive::modes
