// The leaderboards, and the network page.
#include <nlohmann/json.hpp>

#include "node/sync/membership.hpp"
#include "site/pages.hpp"

namespace chesshive::site {
namespace {

using render::View;

void write_network(const Pages& pages) {
    auto rows = node::member_rows(pages.state);
    std::erase_if(rows, [](const node::MemberRow& row) { return !row.is_listed; });
    const auto member = [&](const node::MemberRow& row) {
        View view = View{}
                        .set("address", row.address.text())
                        .set("role", pages.templates.phrase("role." + std::string{row.role}))
                        .set("fingerprint", row.key ? fingerprint(*row.key) : "")
                        .set("moves", pages.store.statistics.moves_of(row.address))
                        .set("is_self", row.address == pages.state.address());
        if (row.heard) {
            view.set("heard", render::time_view(*row.heard));
        }
        return view;
    };
    pages.write_page("network.html", "site/network.html",
                     View{}
                         .set("members", render::views_of(rows, member))
                         .set("echo", pages.state.settings.echo)
                         .set("invite", pages.state.pin().text()));
    pages.write_json("data/network.json", render::members_json(rows));
}

}  // namespace

void write_standings(const Pages& pages, const store::Leaderboards& boards) {
    pages.make_page("leaderboard.html", "site/leaderboard.html",
                    [boards](render::Templates& templates, View view) {
                        return leaderboards_view(templates, boards, std::move(view));
                    });
    pages.make_json("data/leaderboard.json",
                    [boards] { return render::leaderboards_json(boards); });
    write_network(pages);
}

}  // namespace chesshive::site
