// The front page and the feed: the boards, and what has lately happened on them.
#include <algorithm>

#include "node/games/pace.hpp"
#include "render/json_building.hpp"
#include "site/board_view.hpp"

namespace chesshive::site {
namespace {

constexpr int ended_shown = 4;
constexpr std::size_t events_shown = 10;
constexpr std::size_t events_in_feed = 40;

// A move, or an end that no move brought.
struct Happening {
    Time time;
    GameId game;
    Ply ply = 0;
    std::optional<hive::ScoredPly> move;
    std::string result;  // if the game ended with it
};

void add_happenings(const Pages& pages, const node::Game& game,
                    std::vector<Happening>& happenings) {
    std::string result = game.end ? render::describe(pages.templates, *game.end) : "";
    if (game.end && is_decided_by_people(game.end->status)) {
        happenings.push_back({pages.state.summary(game.id)->ended_at.value(), game.id,
                              game.length(), std::nullopt, std::exchange(result, "")});
    }
    for (const auto& ply : score(game)) {
        // A clock that is far ahead would keep its move at the top.
        if (utc_day(ply.byline.time) <= ply.day + std::chrono::days{1}) {
            happenings.push_back(
                {ply.byline.time, game.id, ply.ply, ply, ply.ply == game.length() ? result : ""});
        }
    }
}

Json happening_view(const Pages& pages, const Happening& each) {
    return render::merged(each.move ? render::ply_view(pages.state.masks(), *each.move)
                                    : render::time_fields(each.time),
                          {{"ply", each.ply},
                           {"game", each.game.text()},
                           {"brief", each.game.brief()},
                           {"result", each.result}});
}

Json latest(const Pages& pages, const std::vector<Happening>& happenings, std::size_t most) {
    const auto shown = std::span{happenings}.first(std::min(most, happenings.size()));
    return render::json_list(shown, std::bind_front(happening_view, pages));
}

}  // namespace

void write_front(const Pages& pages) {
    const auto boards = pages.state.active();
    pages.write_json("data/games.json", render::summaries_json(pages.state, boards));
    auto games = furthest_first(pages.state, pages.state.in_play());
    std::ranges::copy(pages.store.games.latest_ended(ended_shown), std::back_inserter(games));

    Json cards = Json::array();
    std::vector<Happening> happenings;
    for (const auto id : games) {
        const auto game = pages.state.game(id).value();
        cards.push_back(card_view(pages, game));
        add_happenings(pages, game, happenings);
    }
    std::ranges::sort(happenings, std::greater{}, [](const Happening& each) {
        return std::tuple{each.time, each.game, each.ply, !each.move};
    });

    Json view = render::merged(
        render::with_announcements(render::rules_view(pages.state), pages.state),
        {{"cards", std::move(cards)}, {"events", latest(pages, happenings, events_shown)}});
    if (!boards.empty()) {
        view["example"] = card_view(pages, pages.state.game(games.front()).value());
    }
    pages.write_page("index.html", "site/index.html", std::move(view));
    pages.write_page("rules.html", "site/rules.html", render::rules_view(pages.state));

    const Time updated = happenings.empty() ? pages.founded() : happenings.front().time;
    pages.write_page("feed.xml", "site/feed.xml",
                     {{"hive", pages.state.pin().hive.text()},
                      {"updated", format_time(updated)},
                      {"events", latest(pages, happenings, events_in_feed)}});
}

}  // namespace chesshive::site
