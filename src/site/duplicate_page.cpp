// The sandbox of Duplicate Chess. Its script fills the boards, and the engine keeps the rules.
#include "render/duplicate_views.hpp"
#include "render/json_building.hpp"
#include "site/pages.hpp"

namespace chesshive::site {

void write_duplicate(const Pages& pages) {
    const auto shape = [](chess::PieceType type) {
        return Json{{std::string{name(type)}, true}, {"kind", name(type)}};
    };
    const auto seat = [&](duplicate::Seat each) {
        return Json{{"seat", name(each)}, {"name", render::seat_name(pages.templates, each)}};
    };
    const auto board = [](duplicate::Board each) {
        return Json{{"board", name(each)},
                    {"name", ascii_upper(name(each))},
                    {"white", name(player_at(each, Color::White))},
                    {"black", name(player_at(each, Color::Black))}};
    };
    pages.write_page("duplicate.html", "site/duplicate.html",
                     {{"shapes", render::json_list(chess::piece_types, shape)},
                      {"seats", render::json_list(duplicate::seats, seat)},
                      {"boards", render::json_list(duplicate::boards, board)},
                      {"phrases", render::duplicate_phrases(pages.templates)}});
}

}  // namespace chesshive::site
