// The club's one page. Its script does the rest, in the browser and through the API.
#include "base/failure.hpp"
#include "base/text.hpp"
#include "modes/club/club.hpp"
#include "modes/club/record.hpp"
#include "modes/puzzle/turns.hpp"
#include "render/json_building.hpp"
#include "site/board_view.hpp"

namespace chesshive::modes {
namespace {

Json club_puzzle_views(Templates& templates) {
    const std::string text = templates.file("club_puzzles.txt");
    Json views = Json::array();
    for (const auto line : split(without_byte_order_mark(text), '\n')) {
        if (trim(line).empty() || line.starts_with('#')) {
            continue;
        }
        const std::string title{trim(cut(line, '=').first)};
        const auto position = chess::Position::from_fen(trim(cut(line, '=').second));
        const auto moves =
            position ? Goal{PuzzleKind::Mate, *position}.fewest_moves(*position) : std::nullopt;
        if (!moves) {
            throw Failure{ExitCode::Config,
                          "club_puzzles.txt: \"" + title + "\" has no FEN with a mate in three"};
        }
        views.push_back(render::merged(
            site::board_view(templates, chess::Game{*position}, std::nullopt),
            {{"number", views.size() + 1},
             {"title", title},
             {"mate_in", *moves},
             {"turns", turn_json({PuzzleKind::Mate, *position}, *position, *moves).dump()}}));
    }
    return views;
}

}  // namespace

void Club::write_overview(const site::Pages& pages) const {
    if (!pages.state.is_on(name())) {
        return pages.remove({"club.html", "club-worker.js"});
    }
    // It changes only with the site's edition, which forgets what has been published.
    if (pages.store.pages.is_published(name())) {
        return;
    }
    Json bots = bots_json();
    for (Json& bot : bots) {
        bot["is_first"] = bot["level"] == 1;
    }
    pages.write_page("club.html", "site/club.html",
                     render::merged(site::scratch_view(pages.templates, chess::Game{}),
                                    {{"bots", std::move(bots)},
                                     {"puzzles", club_puzzle_views(pages.templates)}}));
    pages.write("club-worker.js", pages.templates.file("site/club-worker.js"));
    pages.store.pages.record_published(name());
}

}  // namespace chesshive::modes
