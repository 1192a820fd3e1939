// The hive's activity, as small bar charts.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "site/pages.hpp"
#include "store/derived/form.hpp"

namespace chesshive::site {
namespace {

using render::View;
using store::HiveDay;

constexpr std::size_t days_shown = 28;
constexpr std::size_t weeks_shown = 12;

// The plot's size in the template's units.
constexpr int width = 336;
constexpr int height = 100;

struct Bar {
    Day day;
    int value = 0;
};

View chart_view(render::Templates& templates, const std::string& name, const std::vector<Bar>& bars,
                int headline, std::string_view unit = "") {
    const int greatest = std::ranges::max(bars, {}, &Bar::value).value;
    const int top = unit == "%" ? 100 : std::max(2, greatest + greatest % 2);
    const int step = width / static_cast<int>(bars.size());
    int x = -step;
    const auto bar = [&](const Bar& each) {
        const int size = height * each.value / top;
        return View{}
            .set("x", (x += step) + 1)
            .set("y", height - size)
            .set("width", step - 2)
            .set("height", size)
            .set("day", format_day(each.day))
            .set("value", each.value);
    };
    return View{}
        .set("title", templates.phrase("chart." + name))
        .set("caption", templates.phrase("chart." + name + ".caption"))
        .set("headline", headline)
        .set("unit", unit)
        .set("top", top)
        .set("middle", top / 2)
        .set("first", format_day(bars.front().day))
        .set("last", format_day(bars.back().day))
        .set("bars", render::views_of(bars, bar));
}

int per_cent(int part, int whole) {
    return whole == 0 ? 0 : (100 * part + whole / 2) / whole;
}

render::Json days_json(const std::vector<HiveDay>& days) {
    auto data = render::Json::array();
    for (const auto& day : days) {
        data.push_back({{"day", format_day(day.day)},
                        {"players", day.players},
                        {"moves", day.moves},
                        {"remote_moves", day.remote_moves},
                        {"games_finished", day.games_ended}});
    }
    return data;
}

std::vector<View> chart_views(render::Templates& templates, const std::vector<HiveDay>& days,
                              int players_in_week) {
    std::vector<Bar> players;
    std::vector<Bar> moves;
    std::vector<Bar> remote;
    std::vector<Bar> games;
    HiveDay total;
    for (std::size_t index = 0; index < days.size(); ++index) {
        const HiveDay& day = days[index];
        (index % 7 == 0 ? games.emplace_back(Bar{day.day}) : games.back()).value += day.games_ended;
        total.games_ended += day.games_ended;
        if (index + days_shown >= days.size()) {
            players.push_back({day.day, day.players});
            moves.push_back({day.day, day.moves});
            remote.push_back({day.day, per_cent(day.remote_moves, day.moves)});
            total.moves += day.moves;
            total.remote_moves += day.remote_moves;
        }
    }
    std::vector<View> charts;
    charts.push_back(chart_view(templates, "players", players, players_in_week));
    charts.push_back(chart_view(templates, "moves", moves, total.moves));
    charts.push_back(chart_view(templates, "games", games, total.games_ended));
    charts.push_back(
        chart_view(templates, "remote", remote, per_cent(total.remote_moves, total.moves), "%"));
    return charts;
}

}  // namespace

void write_statistics(const Pages& pages) {
    const Day today = utc_day(pages.state.now);
    const auto days = pages.store.careers.hive_days(
        pages.state.address(), today - std::chrono::days{7 * weeks_shown - 1}, today);
    const int players = store::all_players_of_week(pages.store.database, today);
    pages.make_page("statistics.html", "site/statistics.html",
                    [=](render::Templates& templates, View view) -> View {
                        return view.set("charts", chart_views(templates, days, players));
                    });
    pages.make_json("data/statistics.json", [days] { return days_json(days); });
}

}  // namespace chesshive::site
