#include "modes/club/record.hpp"

#include "modes/common/elo.hpp"
#include "node/players/people.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

// Against a far weaker or stronger bot, a win or a loss would otherwise round to nothing.
int change_from(const BotGame& bot_game, int rating) {
    const auto& winner = bot_game.end->winner;
    if (!winner) {
        return elo_change(rating, bot_game.bot_rating, 0.5);
    }
    return winner == bot_game.side ? std::max(1, elo_change(rating, bot_game.bot_rating, 1))
                                   : std::min(-1, elo_change(rating, bot_game.bot_rating, 0));
}

struct FinishedGame {
    std::string_view outcome() const {
        if (!bot_game.end->winner) {
            return "draw";
        }
        return bot_game.end->winner == bot_game.side ? "win" : "loss";
    }

    BotGame bot_game;
    int rating = 0;  // after it
    int change = 0;
};

struct ClubRecord {
    ClubRecord(const ReadTransaction& state, const Player& player) {
        for (auto& bot_game : bot_games_of(state, player)) {
            if (!bot_game.end) {
                in_play.push_back(std::move(bot_game));
            } else if (bot_game.end->verdict()) {
                finished.push_back({std::move(bot_game)});
            }
        }
        std::ranges::sort(finished, {}, [](const FinishedGame& each) {
            return std::pair{each.bot_game.since, each.bot_game.id};
        });
        for (auto& row : finished) {
            row.change = row.bot_game.is_rated ? change_from(row.bot_game, rating) : 0;
            row.rating = rating += row.change;
        }
    }

    // Of the rated games.
    int count(std::string_view outcome) const {
        return static_cast<int>(std::ranges::count_if(finished, [&](const FinishedGame& each) {
            return each.bot_game.is_rated && each.outcome() == outcome;
        }));
    }

    int games() const { return count("win") + count("draw") + count("loss"); }

    int rating = first_rating;
    std::vector<BotGame> in_play;        // the latest first
    std::vector<FinishedGame> finished;  // the latest last, without any that were abandoned
};

Json brief_json(const BotGame& bot_game) {
    return {{"game_id", bot_game.id.text()},
            {"level", bot_game.level},
            {"color", name(bot_game.side)},
            {"rated", bot_game.is_rated}};
}

Json row_json(const FinishedGame& row) {
    const BotGame& bot_game = row.bot_game;
    return render::merged(brief_json(bot_game),
                          {{"outcome", row.outcome()},
                           {"status", name(bot_game.end->status)},
                           {"plies", bot_game.plies.size()},
                           {"ended_at", format_time(bot_game.since)},
                           {"rating", bot_game.is_rated ? Json(row.rating) : Json()},
                           {"change", bot_game.is_rated ? Json(row.change) : Json()}});
}

}  // namespace

// Only a rated result needs the games before it.
Json bot_game_json(const ReadTransaction& state, const BotGame& bot_game) {
    if (!bot_game.end || !bot_game.end->verdict()) {
        return brief_json(bot_game);
    }
    if (!bot_game.is_rated) {
        return row_json({bot_game});
    }
    const ClubRecord record{state, identify(state, bot_game.player)};
    const auto row = std::ranges::find(record.finished, bot_game.id,
                                       [](const auto& each) { return each.bot_game.id; });
    return row != record.finished.end() ? row_json(*row) : brief_json(bot_game);
}

Json bots_json() {
    Json list = Json::array();
    for (int level = 1; const auto bot = chess::Bot::at_level(level); ++level) {
        list.push_back({{"level", level}, {"rating", bot->rating()}});
    }
    return list;
}

Json record_json(const ReadTransaction& state, const Player& player) {
    ClubRecord record{state, player};
    std::ranges::reverse(record.finished);
    return render::merged(render::player_json(state.masks(), player),
                          {{"rating", record.rating},
                           {"games", record.games()},
                           {"wins", record.count("win")},
                           {"draws", record.count("draw")},
                           {"losses", record.count("loss")},
                           {"bots", bots_json()},
                           {"in_play", render::json_list(record.in_play, brief_json)},
                           {"history", render::json_list(record.finished, row_json)}});
}

Json ratings_json(const ReadTransaction& state) {
    std::map<std::pair<int, std::string>, Json> ranked;
    for (const auto& name : rated_names(state)) {
        const Player person = identify(state, name);
        if (const ClubRecord record{state, person}; record.games() > 0) {
            ranked[{-record.rating, person.key()}] =
                render::merged(render::player_json(state.masks(), person),
                               {{"rating", record.rating}, {"games", record.games()}});
        }
    }
    return render::json_list(ranked, [](const auto& each) { return each.second; });
}

}  // namespace chesshive::modes
