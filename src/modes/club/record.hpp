// A person's club rating, which follows from their finished games and is never stored.
#pragma once

#include "modes/club/bot_game.hpp"
#include "modes/common/elo.hpp"
#include "render/json.hpp"

namespace chesshive::modes {

struct ClubRecord {
    struct Row {
        // `win`, `draw` or `loss`.
        std::string_view outcome() const;

        BotGame bot_game;
        int rating = 0;  // after it
        int change = 0;
    };

    ClubRecord(const ReadTransaction& state, const Player& player);

    // Of the rated games.
    int count(std::string_view outcome) const;
    int games() const { return count("win") + count("draw") + count("loss"); }

    int rating = first_rating;
    std::vector<BotGame> in_play;  // the latest first
    std::vector<Row> finished;     // the latest last, without any that were abandoned
};

// What every list says of a game. Only a rated one that has ended has a `rating` and a `change`.
Json bot_game_json(const ReadTransaction& state, const BotGame& bot_game);

Json record_json(const Player& player, const ClubRecord& record);

// Everyone who has finished a rated game, the highest first.
Json ratings_json(const ReadTransaction& state);

}  // namespace chesshive::modes
