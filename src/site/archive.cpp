// The finished games, page by page.

#include "render/game_views.hpp"
#include "render/json_building.hpp"
#include "site/pages.hpp"

namespace chesshive::site {
namespace {

constexpr int games_per_page = 50;

GameId archive_page_of(GameId game) {
    return {(game.number + games_per_page - 1) / games_per_page, game.series};
}

GameId last_page(const Pages& pages, char series) {
    const auto highest = pages.store.games.highest(hive::GameRange::of_series(series));
    return archive_page_of(highest.value_or(GameId{0, series}));
}

std::vector<GameId> all_pages(const Pages& pages) {
    std::vector<GameId> all;
    for (const auto* const kind : pages.state.kinds()) {
        for (auto page = last_page(pages, kind->traits().letter);
             page.number > 0 && !page.is_hashed(); page = page.previous()) {
            all.push_back(page);
        }
    }
    return all;
}

hive::GameRange games_on(GameId page) {
    return {{(page.number - 1) * games_per_page + 1, page.series},
            {page.number * games_per_page, page.series}};
}

Json page_view(GameId page) {
    const auto [first, last] = games_on(page);
    return {{"number", page.text()}, {"first", first.text()}, {"last", last.text()}};
}

// Writes a list of games as a page, and as JSON.
void write_list(const Pages& pages, const std::string& stem, const std::vector<GameId>& games,
                Json view) {
    auto data = Json::array();
    Json rows = Json::array();
    for (const auto game : games) {
        const auto summary = pages.state.summary(game).value();
        const std::string opening = pages.store.pages.opening(game);
        data.emplace_back(render::summary_json(pages.state.masks(), summary))["opening"] = opening;
        rows.push_back(render::merged(
            render::with_seats(pages.state.masks(), pages.with_opening({}, opening),
                               pages.templates, summary.seats, false),
            {{"game", game.text()},
             {"result", summary.end ? render::describe(pages.templates, *summary.end) : ""},
             {"moves", hive::move_number(summary.plies)},
             {"ended_at", summary.ended_at ? format_time(*summary.ended_at) : ""},
             {"day", summary.ended_on ? format_day(*summary.ended_on) : ""}}));
    }
    pages.write_page(stem + ".html", "site/archive.html",
                     render::merged(std::move(view), {{"rows", std::move(rows)}}));
    pages.write_json("data/" + stem + ".json", data);
}

}  // namespace

void mark_archive_stale(const Pages& pages) {
    for (const auto page : all_pages(pages)) {
        pages.store.pages.mark_archive_stale(page);
    }
}

void mark_archive_stale(const Pages& pages, GameId game) {
    pages.store.pages.forget_published("archive");
    if (!game.is_hashed()) {
        // The page before it links to this one, which may be new or gone.
        pages.store.pages.mark_archive_stale(archive_page_of(game));
        pages.store.pages.mark_archive_stale(archive_page_of(game.previous()));
    }
}

void write_archive_page(const Pages& pages, GameId page) {
    const std::string stem = "archive/" + page.text();
    const GameId last = last_page(pages, page.series);
    if (page.number < 1 || page > last) {
        pages.remove({stem + ".html", "data/" + stem + ".json"});
        return;
    }
    Json view{{"page", page_view(page)}};
    if (page.number > 1) {
        view["older"] = page_view(page.previous());
    }
    if (page < last) {
        view["newer"] = page_view(page.next());
    }
    write_list(pages, stem, pages.store.games.highest_ended(games_per_page, games_on(page)),
               std::move(view));
}

void write_archive_index(const Pages& pages) {
    if (!pages.store.pages.is_published("archive")) {
        write_list(pages, "archive", pages.store.games.latest_ended(games_per_page),
                   {{"pages", render::json_list(all_pages(pages), page_view)}});
        pages.store.pages.record_published("archive");
    }
}

}  // namespace chesshive::site
