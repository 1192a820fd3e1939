// A player's page. It is dated by their last move, not by today, so it changes only when they play.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "site/pages.hpp"

namespace chesshive::site {
namespace {

using render::View;
using std::chrono::days;

constexpr int games_listed = 50;
constexpr std::size_t favourite_openings = 5;
constexpr int weeks = 26;

// Monday is the first row, and each week is a column.
View calendar_view(const Pages& pages, const std::string& key, Day last) {
    const Day monday = last - (std::chrono::weekday{last} - std::chrono::Monday);
    const Day first = monday - days{7 * (weeks - 1)};
    const auto cell = [&](const store::DayCount& each) {
        const auto index = (each.day - first).count();
        return View{}
            .set("x", index / 7 * 14)
            .set("y", index % 7 * 14)
            .set("level", std::min(each.count, 3))
            .set("day", format_day(each.day))
            .set("count", each.count);
    };
    const auto active = pages.store.careers.days(key, first, last);
    return View{}
        .set("first", format_day(first))
        .set("last", format_day(last))
        .set("days_played", active.size())
        .set("cells", render::views_of(active, cell));
}

std::vector<View> piece_views(const Pages& pages, const store::Career& career) {
    const auto moves = [&](chess::PieceType type) {
        return career.moves_by_piece.at(static_cast<std::size_t>(type));
    };
    auto types = chess::piece_types;
    std::ranges::stable_sort(types, std::greater{}, moves);
    return render::views_of(types, [&](chess::PieceType type) {
        return View{}
            .set("piece", std::string{ascii_lower(letter(type)), 'l'})
            .set("kind", pages.templates.phrase(fmt::format("piece.{}", name(type))))
            .set("count", moves(type))
            .set("share", 100 * moves(type) / moves(types.front()));
    });
}

// By family: without the code before it or the variation after it.
std::vector<View> opening_views(const Pages& pages, const std::vector<store::Share>& shares) {
    std::map<std::string, int> counts;
    for (const auto& share : shares) {
        const std::string opening = pages.store.pages.opening(share.game);
        ++counts[std::string{cut(cut(opening, ' ').second, ':').first}];
    }
    counts.erase("");
    std::vector<std::pair<std::string, int>> ranked{counts.begin(), counts.end()};
    std::ranges::stable_sort(ranked, std::greater{}, &std::pair<std::string, int>::second);
    ranked.resize(std::min(ranked.size(), favourite_openings));
    return render::views_of(ranked, [](const auto& each) {
        return View{}.set("opening", each.first).set("count", each.second);
    });
}

}  // namespace

void write_player(const Pages& pages, const std::string& key) {
    const std::string stem = "players/" + render::page_of(key);
    const auto career = pages.store.careers.of(key, std::nullopt);
    if (!career) {
        pages.remove({stem + ".html", "data/" + stem + ".json"});
        return;
    }
    auto shares = pages.store.careers.latest_shares(key, games_listed);
    std::erase_if(shares,
                  [&](const store::Share& share) { return !pages.state.summary(share.game); });
    const auto row = [&](const store::Share& share) {
        const auto end = pages.state.summary(share.game)->end;
        return View{}
            .set("game", share.game.number)
            .set("opening", pages.store.pages.opening(share.game))
            .set("result", end ? render::describe(pages.templates, *end) : "")
            .set("white", share.white_moves)
            .set("black", share.black_moves);
    };
    pages.write_page(stem + ".html", "site/player.html",
                     career_view(pages.templates, *career)
                         .set("time", format_time(career->last_move))
                         .set("when", format_day(utc_day(career->last_move)))
                         .set("calendar", calendar_view(pages, key, career->last_day))
                         .set("pieces", piece_views(pages, *career))
                         .set("openings", opening_views(pages, shares))
                         .set("rows", render::views_of(shares, row)));
    pages.write_json("data/" + stem + ".json", render::career_json(*career));
}

}  // namespace chesshive::site
