#include "modes/club/record.hpp"

#include <nlohmann/json.hpp>

#include "node/people.hpp"

namespace chesshive::modes {
namespace {

using render::Json;

// Against a far weaker or stronger bot, a win or a loss would otherwise round to nothing.
int change_from(const Bout& bout, int rating) {
    const auto& winner = bout.end->winner;
    if (!winner) {
        return elo_change(rating, bout.bot_rating, 0.5);
    }
    return winner == bout.side ? std::max(1, elo_change(rating, bout.bot_rating, 1))
                               : std::min(-1, elo_change(rating, bout.bot_rating, 0));
}

Json brief_json(const Bout& bout) {
    return {{"game_id", bout.id.text()},
            {"level", bout.level},
            {"color", name(bout.side)},
            {"rated", bout.is_rated}};
}

Json row_json(const ClubRecord::Row& row) {
    const Bout& bout = row.bout;
    Json object = brief_json(bout);
    object.update({{"outcome", row.outcome()},
                   {"status", name(bout.end->status)},
                   {"plies", bout.plies.size()},
                   {"ended_at", format_time(bout.since)},
                   {"rating", bout.is_rated ? Json(row.rating) : Json()},
                   {"change", bout.is_rated ? Json(row.change) : Json()}});
    return object;
}

}  // namespace

std::string_view ClubRecord::Row::outcome() const {
    if (!bout.end->winner) {
        return "draw";
    }
    return bout.end->winner == bout.side ? "win" : "loss";
}

ClubRecord::ClubRecord(const node::State& state, const hive::Player& player) {
    for (auto& bout : bouts_of(state, player)) {
        if (!bout.end) {
            in_play.push_back(std::move(bout));
        } else if (bout.end->verdict()) {
            finished.push_back({std::move(bout)});
        }
    }
    std::ranges::sort(finished, {}, [](const Row& each) {
        return std::pair{each.bout.since, each.bout.id};
    });
    for (auto& row : finished) {
        row.change = row.bout.is_rated ? change_from(row.bout, rating) : 0;
        row.rating = rating += row.change;
    }
}

int ClubRecord::count(std::string_view outcome) const {
    return static_cast<int>(std::ranges::count_if(finished, [&](const Row& each) {
        return each.bout.is_rated && each.outcome() == outcome;
    }));
}

// Only a rated result needs the games before it.
Json bout_json(const node::State& state, const Bout& bout) {
    if (!bout.end || !bout.end->verdict()) {
        return brief_json(bout);
    }
    if (!bout.is_rated) {
        return row_json({bout});
    }
    const ClubRecord record{state, identify(state, bout.player)};
    const auto row =
        std::ranges::find(record.finished, bout.id, [](const auto& each) { return each.bout.id; });
    return row != record.finished.end() ? row_json(*row) : brief_json(bout);
}

Json record_json(const hive::Player& player, const ClubRecord& record) {
    Json object = render::player_json(player);
    object.update({{"rating", record.rating},
                   {"games", record.games()},
                   {"wins", record.count("win")},
                   {"draws", record.count("draw")},
                   {"losses", record.count("loss")},
                   {"bots", Json::array()},
                   {"in_play", Json::array()},
                   {"history", Json::array()}});
    for (int level = 1; const auto bot = chess::Bot::at_level(level); ++level) {
        object["bots"].push_back({{"level", level}, {"rating", bot->rating()}});
    }
    std::ranges::transform(record.in_play, std::back_inserter(object["in_play"]), brief_json);
    std::transform(record.finished.rbegin(), record.finished.rend(),
                   std::back_inserter(object["history"]), row_json);
    return object;
}

Json ratings_json(const node::State& state) {
    std::map<std::pair<int, std::string>, Json> ranked;
    for (const auto& name : rated_names(state)) {
        const hive::Player person = identify(state, name);
        if (const ClubRecord record{state, person}; record.games() > 0) {
            (ranked[{-record.rating, person.key()}] = render::player_json(person))
                .update({{"rating", record.rating}, {"games", record.games()}});
        }
    }
    Json list = Json::array();
    for (auto& [place, row] : ranked) {
        list.push_back(std::move(row));
    }
    return list;
}

}  // namespace chesshive::modes
