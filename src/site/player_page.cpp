// A player's page. It is dated by their last move, not by today, so it changes only when they play.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "render/json_building.hpp"
#include "site/pages.hpp"

namespace chesshive::site {
namespace {

constexpr int games_listed = 50;
// So that a page does not grow with its player's past.
constexpr int games_linked = 500;
constexpr std::size_t favourite_openings = 5;
constexpr int weeks = 26;

// Monday is the first row, and each week is a column.
Json calendar_view(const Pages& pages, const std::string& key, Day last) {
    const Day monday = last - (std::chrono::weekday{last} - std::chrono::Monday);
    const Day first = monday - std::chrono::days{7 * (weeks - 1)};
    const auto cell = [first](const store::DayCount& each) {
        const auto index = (each.day - first).count();
        return render::json_object({{"x", index / 7 * 14},
                                    {"y", index % 7 * 14},
                                    {"level", std::min(each.count, 3)},
                                    {"day", format_day(each.day)},
                                    {"count", each.count}});
    };
    const auto active = pages.store.careers.days(key, first, last);
    return {{"first", format_day(first)},
            {"last", format_day(last)},
            {"days_played", active.size()},
            {"cells", render::json_list(active, cell)}};
}

Json piece_views(const Pages& pages, const store::Career& career) {
    const auto moves = [&](chess::PieceType type) {
        return career.moves_by_piece.at(static_cast<std::size_t>(type));
    };
    auto types = chess::piece_types;
    std::ranges::stable_sort(types, std::greater{}, moves);
    return render::json_list(types, [&](chess::PieceType type) {
        return Json{{"piece", std::string{ascii_lower(letter(type)), 'l'}},
                    {"kind", piece_name(pages.templates, type)},
                    {"count", moves(type)},
                    {"share", 100 * moves(type) / moves(types.front())}};
    });
}

// By family: without the code before it or the variation after it.
Json opening_views(const Pages& pages, const std::vector<store::Share>& shares) {
    std::map<std::string, int> counts;
    for (const auto& share : shares) {
        const std::string opening = pages.store.pages.opening(share.game);
        ++counts[std::string{cut(cut(opening, ' ').second, ':').first}];
    }
    counts.erase("");
    std::vector<std::pair<std::string, int>> ranked{counts.begin(), counts.end()};
    std::ranges::stable_sort(ranked, std::greater{}, &std::pair<std::string, int>::second);
    ranked.resize(std::min(ranked.size(), favourite_openings));
    return render::json_list(ranked, [&](const auto& each) {
        return render::merged(pages.with_opening({}, each.first), {{"count", each.second}});
    });
}

struct Games {
    std::vector<store::Share> latest{};  // those in play, then the latest to end
    std::vector<GameId> earlier{};
    bool may_have_more = false;
};

// The classic ones, which are those that a career counts.
Games games_of(const Pages& pages, const std::string& person) {
    std::multimap<Time, store::Share, std::greater<>> by_ending;
    const auto shares =
        pages.store.careers.latest_shares(person, hive::GameRange::of_series(0), games_linked);
    Games games{.may_have_more = shares.size() == games_linked};
    for (const auto& share : shares) {
        if (by_ending.size() == games_listed) {
            games.earlier.push_back(share.game);
        } else if (const auto summary = pages.state.summary(share.game)) {
            by_ending.emplace(summary->ended_at.value_or(Time::max()), share);
        }
    }
    for (const auto& [ended, share] : by_ending) {
        games.latest.push_back(share);
    }
    return games;
}

Json player_view(const Pages& pages, const std::string& key, const store::Career& career) {
    const auto [shares, earlier, may_have_more] = games_of(pages, key);
    const auto row = [&](const store::Share& share) {
        const auto end = pages.state.summary(share.game)->end;
        return render::merged(
            pages.with_opening({}, pages.store.pages.opening(share.game)),
            render::json_object({{"game", share.game.text()},
                                 {"result", end ? render::describe(pages.templates, *end) : ""},
                                 {"white", share.white_moves},
                                 {"black", share.black_moves}}));
    };
    Json view = career_view(pages.state.masks(), pages.templates, career);
    if (!earlier.empty()) {
        const auto link = [](GameId game) { return render::json_object({{"game", game.text()}}); };
        view["earlier"] = {{"count", earlier.size()},
                           {"is_cut", may_have_more},
                           {"games", render::json_list(earlier, link)}};
    }
    return render::merged(
        std::move(view),
        render::json_object({{"has_career", true},
                             {"time", format_time(career.last_move)},
                             {"when", format_day(utc_day(career.last_move))},
                             {"calendar", calendar_view(pages, key, career.last_day)},
                             {"pieces", piece_views(pages, career)},
                             {"openings", opening_views(pages, shares)},
                             {"rows", render::json_list(shares, row)}}));
}

}  // namespace

// A ply links to the page of its name as it was signed, so a person has one under each such name
// that is nobody else's.
void write_player(const Pages& pages, const std::string& key) {
    const auto& careers = pages.store.careers;
    const std::string person = careers.has_played(key) ? key : careers.signed_as(key).value_or(key);
    const auto career = careers.of(person, std::nullopt);
    auto keys = careers.spellings(person);
    std::erase_if(keys, [&](const std::string& each) { return careers.has_played(each); });
    keys.insert(keys.begin(), person);
    Json view = career ? player_view(pages, person, *career) : Json{};
    auto player = career ? std::optional{career->player} : std::nullopt;
    for (const auto* const presentation : render::presentations(pages.state)) {
        const auto named = presentation->add_to_player_page(pages, keys, view);
        player = player ? player : named;
    }
    if (player) {
        view["person"] = {{"name", pages.state.masks().name_of(*player)},
                          {"address", player->address.text()}};
    }
    for (const auto& each : keys) {
        const std::string stem = "players/" + render::page_of(each);
        player ? pages.write_page(stem + ".html", "site/player.html", view)
               : pages.remove({stem + ".html"});
        career ? pages.write_json("data/" + stem + ".json",
                                  render::career_json(pages.state.masks(), *career))
               : pages.remove({"data/" + stem + ".json"});
    }
}

}  // namespace chesshive::site
