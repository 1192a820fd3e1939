// The finished games, page by page.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "site/pages.hpp"

namespace chesshive::site {
namespace {

using render::View;

constexpr int games_per_page = 50;

std::int64_t last_page(const Pages& pages) {
    return archive_page_of(pages.state.walk().top);
}

View page_view(std::int64_t number) {
    return View{}
        .set("number", number)
        .set("first", (number - 1) * games_per_page + 1)
        .set("last", number * games_per_page);
}

// Writes a list of games as a page, and as JSON.
void write_list(const Pages& pages, const std::string& stem, const std::vector<hive::GameId>& games,
                View view) {
    auto data = render::Json::array();
    std::vector<View> rows;
    for (const auto game : games) {
        const auto summary = pages.state.summary(game).value();
        const std::string opening = pages.store.pages.opening(game);
        data.emplace_back(render::summary_json(summary))["opening"] = opening;
        rows.push_back(
            View{}
                .set("game", game.text())
                .set("opening", opening)
                .set("result", summary.end ? render::describe(pages.templates, *summary.end) : "")
                .set("moves", hive::move_number(summary.plies))
                .set("day", summary.ended_on ? format_day(*summary.ended_on) : ""));
    }
    pages.write_page(stem + ".html", "site/archive.html", view.set("rows", std::move(rows)));
    pages.write_json("data/" + stem + ".json", data);
}

}  // namespace

std::int64_t archive_page_of(hive::GameId game) {
    return (game.number + games_per_page - 1) / games_per_page;
}

void write_archive_page(const Pages& pages, std::int64_t number) {
    const std::string stem = fmt::format("archive/{}", number);
    if (number < 1 || number > last_page(pages)) {
        pages.remove({stem + ".html", "data/" + stem + ".json"});
        return;
    }
    View view = View{}.set("page", page_view(number));
    if (number > 1) {
        view.set("older", page_view(number - 1));
    }
    if (number < last_page(pages)) {
        view.set("newer", page_view(number + 1));
    }
    const hive::GameRange range{{(number - 1) * games_per_page + 1}, {number * games_per_page}};
    write_list(pages, stem, pages.store.games.latest_ended(games_per_page, range), std::move(view));
}

void write_archive_index(const Pages& pages) {
    std::vector<View> all;
    for (auto number = last_page(pages); number > 0; --number) {
        all.push_back(page_view(number));
    }
    auto games = pages.store.games.latest_ended(games_per_page);
    std::ranges::copy(pages.state.ended_in_series(games_per_page), std::back_inserter(games));
    write_list(pages, "archive", games, View{}.set("pages", std::move(all)));
}

}  // namespace chesshive::site
