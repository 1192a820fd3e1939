// The page of duels, their archive by month, and their part of a player's page.
#include <fmt/core.h>

#include "modes/duels/duels.hpp"
#include "modes/duels/ratings.hpp"
#include "node/players/people.hpp"
#include "render/game_views.hpp"
#include "render/json_building.hpp"
#include "render/phrases.hpp"
#include "render/player_views.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr int rows_shown = 50;
constexpr int results_shown = 10;
constexpr int games_in_chart = 60;

// A row that names a player, and links to their page.
Json player_row(const ReadTransaction& state, const Player& player, const Json& more) {
    return render::merged({{"name", state.masks().name_of(player)},
                           {"address", player.address.text()},
                           {"page", render::page_of(player.key())}},
                          more);
}

Json game_row(const site::Pages& pages, GameId id) {
    const auto game = pages.state.summary(id).value();
    return render::merged(
        render::with_seats(pages.state.masks(), {}, pages.templates, game.seats, game.is_waiting),
        {{"game", id.text()},
         {"moves", hive::move_number(game.plies)},
         {"is_unsealed", game.end && !game.final},
         {"ended_at", game.ended_at ? format_time(*game.ended_at) : ""},
         {"day", game.ended_at ? format_day(utc_day(*game.ended_at)) : ""},
         {"result",
          game.end ? render::describe(pages.templates, *game.end)
                   : render::describe_turn(pages.templates, hive::mover(game.plies + 1), false)}});
}

Json challenge_row(const site::Pages& pages, GameId id) {
    const auto& state = pages.state;
    const Challenge challenge = settled_duel(state, id).challenge.value();
    Json view = listed_json(state, id);
    if (challenge.opponent) {
        view["opponent"] = player_row(state, *challenge.opponent,
                                      {{"username", public_name_here(state, *challenge.opponent)}});
    }
    view["game"] = id.text();
    view["challenger_username"] = public_name_here(state, challenge.challenger.player);
    return view;
}

std::vector<GameId> being_played(const ReadTransaction& state) {
    return state.store.database.column<GameId>(
        "SELECT game FROM games INDEXED BY begun_games WHERE status IS NULL AND NOT waiting "
        "AND game BETWEEN ? AND ? ORDER BY plies DESC, game",
        Duels{}.range().first, Duels{}.range().last);
}

// A line from the oldest rating to the latest, in a box of 336 by 100.
Json chart_view(std::vector<Score> scores) {
    std::erase_if(scores, [](const Score& each) { return !each.change; });
    std::vector ratings{scores.back().rating - *scores.back().change};
    std::transform(scores.rbegin(), scores.rend(), std::back_inserter(ratings),
                   [](const Score& each) { return each.rating; });
    constexpr int step = 20;
    const int bottom = (std::ranges::min(ratings) - 1) / step * step;
    const int top = std::ranges::max(ratings) / step * step + step;
    std::vector<std::string> points;
    points.reserve(ratings.size());
    for (const int rating : ratings) {
        points.push_back(fmt::format("{},{}", 336 * points.size() / (ratings.size() - 1),
                                     100 * (top - rating) / (top - bottom)));
    }
    return {{"points", join(points, " ")},
            {"top", top},
            {"middle", (top + bottom) / 2},
            {"bottom", bottom},
            {"first", ratings.front()},
            {"last", ratings.back()},
            {"count", counted(scores.size(), "rated duel")}};
}

Json score_row(const ReadTransaction& state, const Score& score) {
    return player_row(
        state, score.rival,
        {{"game", score.game.text()},
         {"is_won", score.half_points == 2},
         {"is_drawn", score.half_points == 1},
         {"is_lost", score.half_points == 0},
         {"after", score.change ? fmt::format("{} ({:+})", score.rating, *score.change) : ""}});
}

}  // namespace

void Duels::write_topic(const site::Pages& pages, const std::string& topic) const {
    if (!parse_time(topic + "-01T00:00:00Z")) {
        return;
    }
    const std::string name = "archive/duels-" + topic + ".html";
    const auto games = results_in(pages.state, topic, INT32_MAX);
    if (games.empty()) {
        return pages.remove({name});
    }
    const auto row = [&](GameId id) { return game_row(pages, id); };
    pages.write_page(name, "site/duel_archive.html",
                     {{"month", topic}, {"rows", render::json_list(games, row)}});
}

void Duels::write_overview(const site::Pages& pages) const {
    const auto& state = pages.state;
    const auto months = months_with_results(state);
    if (!state.is_on(mode)) {
        for (const auto& month : months) {
            pages.remove({"archive/duels-" + month + ".html"});
        }
        return pages.remove({"duels.html"});
    }
    // A new edition of the site forgets what has been published.
    if (!pages.store.pages.is_published(mode)) {
        std::ranges::for_each(months, std::bind_front(&Duels::write_topic, this, pages));
        std::ranges::for_each(keys_with_results(state), std::bind_front(site::write_player, pages));
        pages.store.pages.record_published(mode);
    }
    const auto rows = [&](const std::vector<GameId>& games, auto row) {
        return render::json_list(games, std::bind_front(row, pages));
    };
    auto latest = state.store.games.unsealed_endings(range(), rows_shown);
    if (!months.empty()) {
        std::ranges::copy(results_in(state, months.front(), results_shown),
                          std::back_inserter(latest));
    }
    const auto place = [&](const Rating& each) {
        return player_row(state, each.player, {{"rating", each.rating}, {"games", each.games}});
    };
    const auto month = [](const std::string& each) { return Json{{"month", each}}; };
    pages.write_page(
        "duels.html", "site/duels.html",
        {{"challenges", rows(open_challenges(state, challenges_listed), challenge_row)},
         {"in_play", {{"rows", rows(being_played(state), game_row)}}},
         {"latest", {{"rows", rows(latest, game_row)}}},
         {"ranking", render::json_list(ranking(state, rows_shown), place)},
         {"months", render::json_list(months, month)},
         {"at_once", duels_at_once(state)}});
}

void Duels::add_to_statistics(const ReadTransaction& state, const Player& player,
                              Json& view) const {
    const Rating own = rating_under_any_name(state, player);
    view["duel_rating"] = {{"rating", own.rating}, {"games", own.games}};
}

// A person who has duelled under two names has a rating under each. The first is shown.
std::optional<Player> Duels::add_to_player_page(const site::Pages& pages,
                                                std::span<const std::string> keys,
                                                Json& view) const {
    const auto& state = pages.state;
    const auto key = std::ranges::find_if(
        keys, [&](const std::string& each) { return rating_of(state, each).has_value(); });
    if (const auto career = state.store.careers.of(keys.front(), std::nullopt);
        career || key != keys.end()) {
        view["to_challenge"] =
            public_name_here(state, career ? career->player : rating_of(state, *key)->player);
    }
    if (key == keys.end()) {
        return std::nullopt;
    }
    const auto [player, rating, games] = rating_of(state, *key).value();
    const auto scores = latest_scores(state, *key, games_in_chart);
    const auto rival_row = [&](const Rivalry& each) {
        return player_row(state, each.rival,
                          {{"wins", each.wins}, {"draws", each.draws}, {"losses", each.losses}});
    };
    view["duellist"] =
        player_row(state, player,
                   {{"rating", rating},
                    {"rated", counted(games, "rated duel")},
                    {"rivals", render::json_list(rivalries(state, *key, rows_shown), rival_row)},
                    {"scores", render::json_list(latest_scores(state, *key, results_shown),
                                                 std::bind_front(score_row, std::cref(state)))}});
    if (std::ranges::any_of(scores, [](const Score& each) { return each.change.has_value(); })) {
        view["duellist"]["chart"] = chart_view(scores);
    }
    return player;
}

}  // namespace chesshive::modes::duels
