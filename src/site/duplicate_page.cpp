// The sandbox of Duplicate Chess. Its script fills the boards, and the engine keeps the rules.
#include "render/duplicate_views.hpp"
#include "site/pages.hpp"

namespace chesshive::site {

void write_duplicate(const Pages& pages) {
    using render::View;
    const auto shape = [](chess::PieceType type) {
        return View{}.set(std::string{name(type)}, true).set("kind", name(type));
    };
    const auto seat = [&](duplicate::Seat each) {
        return View{}.set("seat", name(each)).set("name", render::seat_name(pages.templates, each));
    };
    const auto board = [](duplicate::Board each) {
        return View{}
            .set("board", name(each))
            .set("name", ascii_upper(name(each)))
            .set("white", name(player_at(each, chess::Color::White)))
            .set("black", name(player_at(each, chess::Color::Black)));
    };
    pages.write_page("duplicate.html", "site/duplicate.html",
                     View{}
                         .set("shapes", render::views_of(chess::piece_types, shape))
                         .set("seats", render::views_of(duplicate::seats, seat))
                         .set("boards", render::views_of(duplicate::boards, board))
                         .set("phrases", render::duplicate_phrases(pages.templates)));
}

}  // namespace chesshive::site
