// The puzzles' pages. Each carries every right move, so that it needs no rules and no server.

#include "base/text.hpp"
#include "modes/puzzle/mining.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "modes/puzzle/turns.hpp"
#include "render/json_building.hpp"
#include "site/board_view.hpp"

namespace chesshive::modes {
namespace {

constexpr int days_listed = 7;
constexpr const char* front_page = "puzzle.html";

Json page_view(const site::Pages& pages, std::span<const Puzzle> latest, bool is_past) {
    const Puzzle& puzzle = latest.front();
    puzzle.remember(pages.store);
    return render::merged(
        site::scratch_view(pages.templates, chess::Game{puzzle.position}),
        puzzle_json(pages.state.masks(), latest, is_past),
        {{"turns", turn_json(puzzle.goal(), puzzle.position, puzzle.moves).dump()},
         {"next_puzzle", latest.size() > 1 ? latest[1].name : "practice-1"}});
}

Json practice_view(const site::Pages& pages, const std::vector<Puzzle>& all, std::size_t index) {
    return render::merged(page_view(pages, {&all[index], 1}, true),
                          {{"practice", index + 1},
                           {"next_puzzle", index + 1 < all.size() ? all[index + 1].name : ""}});
}

Json link_view(const Puzzle& puzzle) {
    return {
        {"name", puzzle.name},
        {"day", puzzle.day},
        {"practice_number", is_day(puzzle.day) ? "" : cut(puzzle.name, '-').second},
        {"moves", puzzle.moves},
        {"mate_in", puzzle.puzzle_kind == PuzzleKind::Mate ? std::to_string(puzzle.moves) : ""}};
}

std::string file_of(const std::string& name) {
    return "puzzles/" + name + ".html";
}

// These change only with the site's edition, which forgets what has been published.
void write_practice(const site::Pages& pages, const std::vector<Puzzle>& all) {
    if (!pages.store.pages.is_published("practice")) {
        for (std::size_t index = 0; index < all.size(); ++index) {
            pages.write_page(file_of(all[index].name), "site/puzzle.html",
                             practice_view(pages, all, index));
        }
        pages.store.pages.record_published("practice");
    }
}

// One that this node cannot prove has no page, and one whose page is yet to come brings it here
// again.
void write_month(const site::Pages& pages, const std::string& month) {
    Json view = month_json(pages.state, month);
    std::erase_if(view["puzzles"].get_ref<Json::array_t&>(), [&](const Json& each) {
        return !pages.has(file_of(each["name"].get<std::string>()));
    });
    pages.write_page(file_of(month), "site/puzzles.html", std::move(view));
}

// The puzzle before it may now show its answer.
void write_day(const site::Pages& pages, PuzzleKind puzzle_kind, const std::string& day) {
    const auto from_day = Puzzle::latest(pages.state, puzzle_kind, 3, day);
    for (std::size_t index = 0; index < std::min<std::size_t>(2, from_day.size()); ++index) {
        const Puzzle& puzzle = from_day[index];
        pages.write_page(
            file_of(puzzle.name), "site/puzzle.html",
            page_view(pages, std::span{from_day}.subspan(index), puzzle.is_past(pages.state)));
        write_month(pages, puzzle.day.substr(0, 7));
    }
}

// Which puzzle is today's changes with the clock too, in either direction.
void write_today(const site::Pages& pages, PuzzleKind puzzle_kind) {
    write_day(pages, puzzle_kind, "");
    for (const auto& day :
         pages.store.entries.topics(mode_of(puzzle_kind), "9999-99", days_listed)) {
        if (day > last_puzzle_day(pages.state)) {
            pages.remove({file_of(puzzle_name(puzzle_kind, day))});
        }
    }
}

void write_archive(const site::Pages& pages, const std::vector<Puzzle>& practice) {
    Json months = Json::array();
    for (auto month = puzzle_month(pages.state); !month.empty();
         month = month_before(pages.state, month)) {
        if (pages.has(file_of(month))) {
            months.push_back({{"month", month}});
        }
    }
    pages.write_page(
        "puzzles.html", "site/puzzles.html",
        {{"months", std::move(months)}, {"puzzles", render::json_list(practice, link_view)}});
}

void write_front_page(const site::Pages& pages) {
    const auto mates = Puzzle::latest(pages.state, PuzzleKind::Mate, days_listed);
    const auto pieces = Puzzle::latest(pages.state, PuzzleKind::Piece, days_listed);
    Json view = mates.empty() ? practice_view(pages, practice_puzzles(pages.state), 0)
                              : page_view(pages, mates, false);
    if (!pieces.empty()) {
        view["next_puzzle"] = pieces.front().name;
    }
    view["all"] = {{"daily", render::json_list(mates, link_view)},
                   {"others", render::json_list(pieces, link_view)}};
    pages.write_page(front_page, "site/puzzle.html", std::move(view));
    pages.write_json("data/puzzle.json",
                     mates.empty() ? Json() : puzzle_json(pages.state.masks(), mates, false));
}

// Today, the latest days that have puzzles, and the months of the archive.
std::string days_shown(const ReadTransaction& state) {
    std::string days = last_puzzle_day(state);
    for (const auto puzzle_kind : puzzle_kinds) {
        days += ' ' +
                join(state.store.entries.topics(mode_of(puzzle_kind), "9999-99", days_listed), " ");
    }
    for (auto month = puzzle_month(state); !month.empty(); month = month_before(state, month)) {
        days += ' ' + month;
    }
    return days;
}

}  // namespace

void DailyPuzzles::write_topic(const site::Pages& pages, const std::string& topic) const {
    write_day(pages, puzzle_kind_, topic);
    pages.store.pages.forget_published(front_page);
}

void DailyPuzzles::write_overview(const site::Pages& pages) const {
    if (!has_puzzles(pages.state, puzzle_kind_)) {
        for (const auto& day :
             pages.store.entries.topics(name(), "9999-99", std::numeric_limits<int>::max())) {
            pages.remove({file_of(puzzle_name(puzzle_kind_, day))});
        }
    }
}

// To find every right move again would be most of the cost of an overview, so it waits for a
// change.
void Puzzles::write_overview(const site::Pages& pages) const {
    auto& marks = pages.store.pages;
    if (!pages.state.is_on(name())) {
        pages.remove({front_page, "puzzles.html", "data/puzzle.json", "puzzles"});
        marks.forget_published(name());
        return;
    }
    if (const std::string days = days_shown(pages.state); !marks.is_published(name(), days)) {
        const auto practice = practice_puzzles(pages.state);
        write_practice(pages, practice);
        for (const auto puzzle_kind : puzzle_kinds) {
            write_today(pages, puzzle_kind);
        }
        write_archive(pages, practice);
        marks.record_published(name(), days);
        marks.forget_published(front_page);
    }
    if (!marks.is_published(front_page)) {
        write_front_page(pages);
        marks.record_published(front_page);
    }
}

}  // namespace chesshive::modes
