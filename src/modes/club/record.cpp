#include "modes/club/record.hpp"

#include "modes/club/club.hpp"
#include "modes/common/elo.hpp"
#include "node/players/people.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

// Against a far weaker or stronger opponent, a win or a loss would otherwise round to nothing.
int change_from(const ClubResult& result, int rating) {
    const auto& winner = result.end.winner;
    if (!winner) {
        return elo_change(rating, result.opponents_rating, 0.5);
    }
    return winner == result.side ? std::max(1, elo_change(rating, result.opponents_rating, 1))
                                 : std::min(-1, elo_change(rating, result.opponents_rating, 0));
}

std::vector<const CountsForTheClub*> counted_modes(const ReadTransaction& state) {
    std::vector<const CountsForTheClub*> found;
    for (const auto& mode : state.settings.modes) {
        if (const auto* const counted = dynamic_cast<const CountsForTheClub*>(mode.get())) {
            found.push_back(counted);
        }
    }
    return found;
}

std::optional<ClubResult> result_of(const BotGame& bot_game) {
    if (!bot_game.end || !bot_game.end->verdict()) {
        return std::nullopt;
    }
    return ClubResult{bot_game.id,         bot_game.side, bot_game.is_rated, bot_game.level,
                      bot_game.bot_rating, *bot_game.end, bot_game.since,    bot_game.plies.size()};
}

struct FinishedGame : ClubResult {
    std::string_view outcome() const {
        if (!end.winner) {
            return "draw";
        }
        return end.winner == side ? "win" : "loss";
    }

    int rating = 0;  // after it
    int change = 0;
};

struct ClubRecord {
    ClubRecord(const ReadTransaction& state, const Player& player) {
        for (const auto* const mode : counted_modes(state)) {
            for (auto& result : mode->results_of(state, player)) {
                finished.push_back({std::move(result)});
            }
        }
        std::ranges::sort(finished, {}, [](const FinishedGame& each) {
            return std::pair{each.ended_at, each.id};
        });
        for (auto& row : finished) {
            row.change = row.is_rated ? change_from(row, rating) : 0;
            row.rating = rating += row.change;
        }
    }

    // Of the rated games.
    int count(std::string_view outcome) const {
        return static_cast<int>(std::ranges::count_if(finished, [&](const FinishedGame& each) {
            return each.is_rated && each.outcome() == outcome;
        }));
    }

    int games() const { return count("win") + count("draw") + count("loss"); }

    int rating = first_rating;
    std::vector<FinishedGame> finished;  // the latest last
};

Json brief_json(const BotGame& bot_game) {
    return {{"game_id", bot_game.id.text()},
            {"level", bot_game.level},
            {"color", name(bot_game.side)},
            {"rated", bot_game.is_rated}};
}

Json row_json(const ReadTransaction& state, const FinishedGame& row) {
    const auto* const person = std::get_if<Player>(&row.opponent);
    Json object{{"game_id", row.id.text()},
                {"level", person != nullptr ? Json() : Json(std::get<int>(row.opponent))},
                {"color", name(row.side)},
                {"rated", row.is_rated},
                {"outcome", row.outcome()},
                {"status", name(row.end.status)},
                {"plies", row.plies},
                {"ended_at", format_time(row.ended_at)},
                {"rating", row.is_rated ? Json(row.rating) : Json()},
                {"change", row.is_rated ? Json(row.change) : Json()}};
    if (person != nullptr) {
        object["opponent"] = state.masks().name_of(*person);
    }
    return object;
}

}  // namespace

std::vector<ClubResult> Club::results_of(const ReadTransaction& state, const Player& player) const {
    std::vector<ClubResult> results;
    for (const auto& bot_game : bot_games_of(state, player)) {
        if (auto result = result_of(bot_game)) {
            results.push_back(*std::move(result));
        }
    }
    return results;
}

void Club::add_to_statistics(const ReadTransaction& state, const Player& player, Json& view) const {
    const ClubRecord record{state, player};
    view["club_rating"] = {{"rating", record.rating}, {"games", record.games()}};
}

int club_rating(const ReadTransaction& state, const Player& player) {
    return ClubRecord{state, player}.rating;
}

// Only a rated result needs the games before it.
Json result_json(const ReadTransaction& state, const Player& player, const ClubResult& result) {
    if (!result.is_rated) {
        return row_json(state, {result});
    }
    const ClubRecord record{state, identify(state, player)};
    const auto row = std::ranges::find(record.finished, result.id, &ClubResult::id);
    return row_json(state, row != record.finished.end() ? *row : FinishedGame{result});
}

Json bot_game_json(const ReadTransaction& state, const BotGame& bot_game) {
    const auto result = result_of(bot_game);
    return result ? result_json(state, bot_game.player, *result) : brief_json(bot_game);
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
    return render::merged(
        render::player_json(state.masks(), player),
        {{"rating", record.rating},
         {"games", record.games()},
         {"wins", record.count("win")},
         {"draws", record.count("draw")},
         {"losses", record.count("loss")},
         {"bots", bots_json()},
         {"in_play", render::json_list(bot_games_in_play(state, player), brief_json)},
         {"history",
          render::json_list(record.finished, std::bind_front(row_json, std::cref(state)))}});
}

Json ratings_json(const ReadTransaction& state) {
    std::map<std::pair<int, std::string>, Json> ranked;
    std::vector<Player> names;
    for (const auto* const mode : counted_modes(state)) {
        std::ranges::copy(mode->rated_names(state), std::back_inserter(names));
    }
    for (const auto& name : names) {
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
