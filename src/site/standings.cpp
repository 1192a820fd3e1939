// The leaderboards, and the network page.

#include "node/sync/membership.hpp"
#include "render/json_building.hpp"
#include "site/pages.hpp"

namespace chesshive::site {

void write_network(const Pages& pages) {
    auto rows = node::member_rows(pages.state);
    std::erase_if(rows, [](const node::MemberRow& row) { return !row.is_listed; });
    const auto member = [&](const node::MemberRow& row) {
        return render::merged(render::member_json(row),
                              {{"role", pages.templates.phrase("role." + std::string{row.role})},
                               {"moves", pages.store.statistics.moves_of(row.address)},
                               {"is_self", row.address == pages.state.address()},
                               {"heard", row.heard ? render::time_fields(*row.heard) : Json()}});
    };
    pages.write_page("network.html", "site/network.html",
                     {{"members", render::json_list(rows, member)},
                      {"echo", pages.state.settings.echo},
                      {"invite", pages.state.pin().text()}});
    pages.write_json("data/network.json", render::json_list(rows, render::member_json));
}

void write_leaderboards(const Pages& pages, const store::Leaderboards& boards) {
    pages.write_page("leaderboard.html", "site/leaderboard.html",
                     leaderboards_view(pages.state.masks(), pages.templates, boards));
    pages.write_json("data/leaderboard.json",
                     render::leaderboards_json(pages.state.masks(), boards));
}

}  // namespace chesshive::site
