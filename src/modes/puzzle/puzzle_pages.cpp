// The puzzles' pages. Each carries every right move, so that it needs no rules and no server.
#include <nlohmann/json.hpp>

#include "engine/notation.hpp"
#include "modes/puzzle/mate.hpp"
#include "modes/puzzle/mining.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "site/board_view.hpp"

namespace chesshive::modes {
namespace {

using render::Json;
using render::View;

constexpr int puzzles_listed = 7;

// The legal moves, and for each right one the defence and the turn that follows it.
Json turn_json(const chess::Position& position, int moves) {
    Json right = Json::object();
    for (const auto move : position.legal_moves()) {
        if (!forces_mate(position, move, moves)) {
            continue;
        }
        Json& sequel = right[to_uci(move)] = Json::object();
        const auto after = position.after(move);
        if (const auto defence = best_defence(after, moves - 1)) {
            sequel["defence"] = {{"san", to_san(after, *defence)},
                                 {"ply", site::viewer_ply(after, *defence)}};
            sequel["turn"] = turn_json(after.after(*defence), moves - 1);
        }
    }
    return {{"legal", site::legal_moves_json(position)}, {"right", std::move(right)}};
}

View page_view(const site::Pages& pages, std::span<const Puzzle> latest, bool is_past) {
    const Puzzle& puzzle = latest.front();
    const chess::Game game{puzzle.position};
    return render::view_of(puzzle_json(latest, is_past),
                           site::board_view(pages.templates, game, std::nullopt))
        .set("sides", site::side_views(pages.templates, game))
        .set("data", Json{{"fen", puzzle.position.fen()}, {"plys", Json::array()}}.dump())
        .set("turns", turn_json(puzzle.position, puzzle.moves).dump())
        .set("next_puzzle", latest.size() > 1 ? latest[1].name : "practice-1");
}

void write_puzzle(const site::Pages& pages, const std::string& name, View view) {
    pages.write_page("puzzles/" + name + ".html", "site/puzzle.html", std::move(view));
}

void write_practice(const site::Pages& pages, const std::vector<Puzzle>& all) {
    for (std::size_t index = 0; index < all.size(); ++index) {
        write_puzzle(pages, all[index].name,
                     page_view(pages, {&all[index], 1}, true)
                         .set("practice", index + 1)
                         .set("next_puzzle", index + 1 < all.size() ? all[index + 1].name : ""));
    }
}

}  // namespace

// The puzzle before it may now show its answer.
void Puzzles::write_topic(const site::Pages& pages, const std::string& topic) const {
    const auto from_topic = Puzzle::latest(pages.state, 3, topic);
    const auto current = Puzzle::latest(pages.state, 1);
    for (std::size_t index = 0; index < std::min<std::size_t>(2, from_topic.size()); ++index) {
        const auto& day = from_topic[index].name;
        write_puzzle(
            pages, day,
            page_view(pages, std::span{from_topic}.subspan(index), day < current.at(0).name));
    }
}

void Puzzles::write_overview(const site::Pages& pages) const {
    auto& memos = pages.store.memos;
    if (!pages.state.is_on(name())) {
        pages.remove({"puzzle.html", "data/puzzle.json"});
        remove_all(pages.folder / "puzzles");
        memos.remove("published", name());
        return;
    }
    // Proving the puzzles again is most of the cost of an overview, and is seldom needed.
    const std::string edition = pages.store.slots.get(store::slot::site_edition).value_or("") +
                                format_day(utc_day(pages.state.now)) +
                                std::to_string(pages.store.entries.last(name()));
    if (memos.get("published", name()) == edition && exists(pages.folder / "puzzle.html")) {
        return;
    }
    const auto practice = practice_puzzles();
    write_practice(pages, practice);
    const auto daily = Puzzle::latest(pages.state, puzzles_listed);
    // Which puzzle is today's changes with the clock too, in either direction.
    write_topic(pages, "");
    for (const auto& day : pages.store.entries.topics(name(), "9999-99", puzzles_listed)) {
        if (daily.empty() || day > daily.front().name) {
            pages.remove({"puzzles/" + day + ".html"});
        }
    }
    const auto link = [](const Puzzle& each) {
        return View{}.set("name", each.name).set("mate_in", each.moves);
    };
    View view = daily.empty() ? page_view(pages, {practice.data(), 1}, true)
                                    .set("practice", 1)
                                    .set("next_puzzle", practice[1].name)
                              : page_view(pages, daily, false);
    view.set("all", View{}
                        .set("daily", render::views_of(daily, link))
                        .set("others", render::views_of(practice, link)));
    pages.write_page("puzzle.html", "site/puzzle.html", std::move(view));
    pages.write_json("data/puzzle.json", daily.empty() ? Json() : puzzle_json(daily, false));
    memos.set("published", name(), edition);
}

}  // namespace chesshive::modes
