// The page of duels, their archive by month, and their part of a player's page.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "modes/duels/duels.hpp"
#include "modes/duels/ratings.hpp"
#include "node/players/people.hpp"
#include "render/game_views.hpp"
#include "render/phrases.hpp"
#include "render/player_views.hpp"

namespace chesshive::modes::duels {
namespace {

using render::View;

constexpr int rows_shown = 50;
constexpr int results_shown = 10;
constexpr int games_in_chart = 60;

View player_link(const hive::Player& player) {
    return View{}
        .set("name", player.name)
        .set("address", player.address.text())
        .set("page", render::page_of(player.key()));
}

View game_row(const site::Pages& pages, hive::GameId id) {
    const auto game = pages.state.summary(id).value();
    return render::with_seats({}, pages.templates, game.seats, game.is_waiting)
        .set("game", id.text())
        .set("moves", hive::move_number(game.plies))
        .set("day", game.ended_at ? format_day(utc_day(*game.ended_at)) : "")
        .set("result",
             game.end ? render::describe(pages.templates, *game.end)
                      : render::describe_turn(pages.templates, hive::mover(game.plies + 1), false));
}

View challenge_row(const site::Pages& pages, hive::GameId id) {
    const auto& state = pages.state;
    const Challenge challenge = settled_duel(state, id).challenge.value();
    const auto username = [&](const hive::Player& player) {
        return name_here(state, identify(state, player));
    };
    View view = render::view_of(listed_json(state, id));
    if (challenge.opponent) {
        view.set("opponent",
                 player_link(*challenge.opponent).set("username", username(*challenge.opponent)));
    }
    return view.set("game", id.text())
        .set("challenger_username", username(challenge.challenger.player));
}

std::vector<hive::GameId> being_played(const node::ReadTransaction& state) {
    return state.store.database.column<hive::GameId>(
        "SELECT game FROM games INDEXED BY begun_games WHERE status IS NULL AND NOT waiting "
        "AND game BETWEEN ? AND ? ORDER BY plies DESC, game",
        Duels{}.range().first, Duels{}.range().last);
}

// A line from the oldest rating to the latest, in a box of 336 by 100.
View chart_view(std::vector<Score> scores) {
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
    return View{}
        .set("points", join(points, " "))
        .set("top", top)
        .set("middle", (top + bottom) / 2)
        .set("bottom", bottom)
        .set("first", ratings.front())
        .set("last", ratings.back())
        .set("count", counted(scores.size(), "rated duel"));
}

View score_row(const Score& score) {
    return player_link(score.rival)
        .set("game", score.game.text())
        .set("is_won", score.half_points == 2)
        .set("is_drawn", score.half_points == 1)
        .set("is_lost", score.half_points == 0)
        .set("after", score.change ? fmt::format("{} ({:+})", score.rating, *score.change) : "");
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
    const auto row = [&](hive::GameId id) { return game_row(pages, id); };
    pages.write_page(name, "site/duel_archive.html",
                     View{}.set("month", topic).set("rows", render::views_of(games, row)));
}

void Duels::write_overview(const site::Pages& pages) const {
    const auto& state = pages.state;
    if (!state.is_on(mode)) {
        return pages.remove({"duels.html"});
    }
    const auto months = months_with_results(state);
    // A new edition of the site forgets what has been published.
    if (!pages.store.pages.is_published(mode)) {
        std::ranges::for_each(months, std::bind_front(&Duels::write_topic, this, pages));
        std::ranges::for_each(keys_with_results(state), std::bind_front(site::write_player, pages));
        pages.store.pages.record_published(mode);
    }
    const auto rows = [&](const std::vector<hive::GameId>& games, auto row) {
        return render::views_of(games, std::bind_front(row, pages));
    };
    const auto latest = months.empty() ? std::vector<hive::GameId>{}
                                       : results_in(state, months.front(), results_shown);
    const auto place = [](const Rating& each) {
        return player_link(each.player).set("rating", each.rating).set("games", each.games);
    };
    const auto month = [](const std::string& each) { return View{}.set("month", each); };
    pages.write_page("duels.html", "site/duels.html",
                     View{}
                         .set("challenges", rows(open_challenges(state, rows_shown), challenge_row))
                         .set("in_play", View{}.set("rows", rows(being_played(state), game_row)))
                         .set("latest", View{}.set("rows", rows(latest, game_row)))
                         .set("ranking", render::views_of(ranking(state, rows_shown), place))
                         .set("months", render::views_of(months, month))
                         .set("at_once", duels_at_once(state)));
}

// A person who has duelled under two names has a rating under each. The first is shown.
bool Duels::add_to_player_page(const site::Pages& pages, std::span<const std::string> keys,
                               View& view) const {
    const auto& state = pages.state;
    const auto key = std::ranges::find_if(
        keys, [&](const std::string& each) { return rating_of(state, each).has_value(); });
    if (key == keys.end()) {
        return false;
    }
    const auto [player, rating, games] = rating_of(state, *key).value();
    const auto scores = latest_scores(state, *key, games_in_chart);
    const auto rival_row = [](const Rivalry& each) {
        return player_link(each.rival)
            .set("wins", each.wins)
            .set("draws", each.draws)
            .set("losses", each.losses);
    };
    View record =
        player_link(player)
            .set("rating", rating)
            .set("rated", counted(games, "rated duel"))
            .set("username", name_here(state, identify(state, player)))
            .set("rivals", render::views_of(rivalries(state, *key, rows_shown), rival_row))
            .set("scores", render::views_of(latest_scores(state, *key, results_shown), score_row));
    if (std::ranges::any_of(scores, [](const Score& each) { return each.change.has_value(); })) {
        record.set("chart", chart_view(scores));
    }
    view.set("duellist", std::move(record));
    return true;
}

}  // namespace chesshive::modes::duels
