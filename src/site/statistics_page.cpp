// The hive's activity, as small bar charts.
#include <algorithm>

#include "render/json_building.hpp"
#include "site/pages.hpp"

namespace chesshive::site {
namespace {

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

Json chart_view(Templates& templates, const std::string& name, const std::vector<Bar>& bars,
                int headline, std::string_view unit = "") {
    const int greatest = std::ranges::max(bars, {}, &Bar::value).value;
    const int top = unit == "%" ? 100 : std::max(2, greatest + greatest % 2);
    const int step = width / static_cast<int>(bars.size());
    int x = -step;
    const auto bar = [&](const Bar& each) {
        const int size = height * each.value / top;
        return Json{{"x", (x += step) + 1}, {"y", height - size},          {"width", step - 2},
                    {"height", size},       {"day", format_day(each.day)}, {"value", each.value}};
    };
    return {{"title", templates.phrase("chart." + name)},
            {"caption", templates.phrase("chart." + name + ".caption")},
            {"headline", headline},
            {"unit", unit},
            {"top", top},
            {"middle", top / 2},
            {"first", format_day(bars.front().day)},
            {"last", format_day(bars.back().day)},
            {"bars", render::json_list(bars, bar)}};
}

int per_cent(int part, int whole) {
    return whole == 0 ? 0 : (100 * part + whole / 2) / whole;
}

Json day_json(const HiveDay& day) {
    return {{"day", format_day(day.day)},
            {"players", day.players},
            {"moves", day.moves},
            {"remote_moves", day.remote_moves},
            {"games_finished", day.games_ended}};
}

Json chart_views(Templates& templates, const std::vector<HiveDay>& days, int players_in_week) {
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
    const int remote_share = per_cent(total.remote_moves, total.moves);
    return Json::array({chart_view(templates, "players", players, players_in_week),
                        chart_view(templates, "moves", moves, total.moves),
                        chart_view(templates, "games", games, total.games_ended),
                        chart_view(templates, "remote", remote, remote_share, "%")});
}

}  // namespace

void write_statistics(const Pages& pages) {
    const Day today = utc_day(pages.state.now);
    const auto days = pages.store.careers.hive_days(
        pages.state.address(), today - std::chrono::days{7 * weeks_shown - 1}, today);
    const int players = pages.store.statistics.all_players_in_week(today);
    pages.write_page("statistics.html", "site/statistics.html",
                     {{"charts", chart_views(pages.templates, days, players)}});
    pages.write_json("data/statistics.json", render::json_list(days, day_json));
}

}  // namespace chesshive::site
