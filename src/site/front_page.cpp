// The front page and the feed: the boards, and what has lately happened on them.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "site/board_view.hpp"

namespace chesshive::site {
namespace {

using render::View;

constexpr int ended_shown = 4;
constexpr std::size_t events_shown = 10;
constexpr std::size_t events_in_feed = 40;

struct Happening {
    hive::GameId game;
    hive::ScoredPly ply;
    std::string result;  // if the game ended with it
};

void add_happenings(const Pages& pages, hive::GameId game, const hive::Line& line,
                    std::vector<Happening>& happenings) {
    for (auto& ply : score(line)) {
        const bool is_last = line.end && ply.ply == line.length();
        // A clock that is far ahead would keep its move at the top.
        if (utc_day(ply.byline.time) <= ply.day + std::chrono::days{1}) {
            happenings.push_back({game, std::move(ply),
                                  is_last ? render::describe(pages.templates, *line.end) : ""});
        }
    }
}

std::vector<View> latest(const std::vector<Happening>& happenings, std::size_t most) {
    return render::views_of(std::span{happenings}.first(std::min(most, happenings.size())),
                            [](const Happening& each) {
                                return render::ply_view(each.ply)
                                    .set("game", each.game.number)
                                    .set("result", each.result);
                            });
}

}  // namespace

void write_front(const Pages& pages) {
    auto games = pages.state.active();
    auto data = render::Json::array();
    for (const auto game : games) {
        data.push_back(render::summary_json(pages.state.summary(game).value()));
    }
    pages.write_json("data/games.json", data);
    std::ranges::copy(pages.store.games.latest_ended(ended_shown), std::back_inserter(games));

    std::vector<View> cards;
    std::vector<Happening> happenings;
    for (const auto game : games) {
        const auto line = pages.state.line(game).value();
        cards.push_back(card_view(pages, game, line));
        add_happenings(pages, game, line, happenings);
    }
    std::ranges::sort(happenings, std::greater{}, [](const Happening& each) {
        return std::tuple{each.ply.byline.time, each.game, each.ply.ply};
    });

    View view =
        render::rules_view(pages.state)
            .set("cards", std::move(cards))
            .set("has_voting", !pages.state.active_in_series().empty())
            .set("voting", render::views_of(pages.state.active_in_series(),
                                            [&](hive::GameId game) {
                                                return card_view(pages, game,
                                                                 pages.state.line(game).value());
                                            }))
            .set("events", latest(happenings, events_shown));
    if (!data.empty()) {
        view.set("example", card_view(pages, games.front(), *pages.state.line(games.front())));
    }
    pages.write_page("index.html", "site/index.html", std::move(view));
    pages.write_page("rules.html", "site/rules.html", render::rules_view(pages.state));

    const Time updated = happenings.empty() ? Time{} : happenings.front().ply.byline.time;
    pages.write_page("feed.xml", "site/feed.xml",
                     View{}
                         .set("hive", pages.state.pin().hive.text())
                         .set("updated", format_time(updated))
                         .set("events", latest(happenings, events_in_feed)));
}

}  // namespace chesshive::site
