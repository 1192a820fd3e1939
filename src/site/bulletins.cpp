// The boards and leaderboards as screens for a BBS's own menus: text and ANSI, in CP437 with CRLF.
#include "node/games/pace.hpp"
#include "render/bulletin_text.hpp"
#include "render/json_building.hpp"
#include "site/pages.hpp"

namespace chesshive::site {
namespace {

std::vector<GameId> furthest_with_seats(const ReadTransaction& state) {
    constexpr std::size_t most = 8;
    std::vector<GameId> games;
    for (const auto* const kind : state.kinds()) {
        if (kind->traits().has_seats) {
            std::ranges::copy(state.store.games.being_played(kind->range()),
                              std::back_inserter(games));
        }
    }
    games = furthest_first(state, std::move(games));
    games.resize(std::min(games.size(), most));
    return games;
}

}  // namespace

std::string write_bulletins(const Pages& pages, store::Leaderboards leaders, const Path& folder) {
    constexpr std::size_t places = 10;
    const auto& state = pages.state;
    auto& templates = pages.templates;
    const auto board = [&](GameId id) { return game_view(templates, state.game(id).value()); };
    leaders.cut_to(places);
    const auto view = render::merged(
        render::with_announcements(leaderboards_view(templates, leaders), state),
        {{"robot", state.settings.robot},
         {"node", state.settings.links.self.text()},
         {"boards", render::json_list(furthest_first(state, state.in_play()), board)},
         {"own_boards", render::json_list(furthest_with_seats(state), board)},
         {"esc", "\x1B"}});
    std::string names;
    for (const auto& name : templates.files_in("bulletins/")) {
        update_file(folder / Path{name}.filename(),
                    render::bulletin_bytes(templates.render(name, view)));
        names += Path{name}.filename().string() + '\n';
    }
    return names;
}

}  // namespace chesshive::site
