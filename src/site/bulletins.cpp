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

std::vector<node::Game> games_of(const ReadTransaction& state, const std::vector<GameId>& ids) {
    std::vector<node::Game> games;
    games.reserve(ids.size());
    for (const auto id : ids) {
        games.push_back(state.game(id).value());
    }
    return games;
}

std::string write_files(Templates& templates, const Json& view, const Path& folder) {
    std::string names;
    for (const auto& name : templates.files_in("bulletins/")) {
        update_file(folder / Path{name}.filename(),
                    render::bulletin_bytes(templates.render(name, view)));
        names += Path{name}.filename().string() + '\n';
    }
    return names;
}

}  // namespace

std::future<std::string> write_bulletins(const Pages& pages, store::Leaderboards leaders,
                                         const Path& folder) {
    constexpr std::size_t places = 10;
    const auto& state = pages.state;
    leaders.cut_to(places);
    Json view =
        render::merged(render::with_announcements(
                           leaderboards_view(state.masks(), pages.templates, leaders), state),
                       {{"robot", state.settings.robot},
                        {"node", state.settings.links.self.text()},
                        {"esc", "\x1B"}});
    const auto job = std::make_shared<std::packaged_task<std::string(Templates&)>>(
        [folder, masks = state.masks(), view = std::move(view),
         shared = games_of(state, furthest_first(state, state.in_play())),
         own = games_of(state, furthest_with_seats(state))](Templates& templates) {
            const auto board = [&](const node::Game& game) {
                return game_view(masks, templates, game);
            };
            return write_files(
                templates,
                render::merged(view, {{"boards", render::json_list(shared, board)},
                                      {"own_boards", render::json_list(own, board)}}),
                folder);
        });
    auto names = job->get_future();
    pages.pool.add(folder, [job](PageWriter& writer) { (*job)(writer.templates); });
    return names;
}

}  // namespace chesshive::site
