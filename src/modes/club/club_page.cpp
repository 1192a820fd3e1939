// The club's one page. Its script does the rest, in the browser and through the API.
#include <nlohmann/json.hpp>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "modes/club/club.hpp"
#include "modes/puzzle/turns.hpp"
#include "site/board_view.hpp"

namespace chesshive::modes {
namespace {

using render::View;

std::vector<View> club_puzzle_views(render::Templates& templates) {
    const std::string text = templates.file("club_puzzles.txt");
    std::vector<View> views;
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
        views.push_back(
            site::board_view(templates, chess::Game{*position}, std::nullopt)
                .set("number", views.size() + 1)
                .set("title", title)
                .set("mate_in", *moves)
                .set("turns", turn_json({PuzzleKind::Mate, *position}, *position, *moves).dump()));
    }
    return views;
}

}  // namespace

void Club::write_overview(const site::Pages& pages) const {
    if (!pages.state.is_on(name())) {
        pages.remove({"club.html", "club-worker.js"});
        return;
    }
    // It changes only with the site's edition, which forgets what has been published.
    if (pages.store.pages.is_published(name())) {
        return;
    }
    std::vector<View> bots;
    for (int level = 1; const auto bot = chess::Bot::at_level(level); ++level) {
        bots.push_back(
            View{}.set("level", level).set("rating", bot->rating()).set("is_first", level == 1));
    }
    pages.write_page("club.html", "site/club.html",
                     site::scratch_view(pages.templates, chess::Game{})
                         .set("bots", std::move(bots))
                         .set("puzzles", club_puzzle_views(pages.templates)));
    pages.write("club-worker.js", pages.templates.file("site/club-worker.js"));
    pages.store.pages.record_published(name());
}

}  // namespace chesshive::modes
