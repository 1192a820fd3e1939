#include "site/bulletins.hpp"

#include "node/games/pace.hpp"
#include "render/bulletin_text.hpp"

namespace chesshive::site {

namespace {

std::vector<hive::GameId> furthest_with_seats(const node::ReadTransaction& state) {
    constexpr std::size_t most = 8;
    std::vector<hive::GameId> games;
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

// All that they need from the database.
struct Sheet {
    store::Leaderboards leaders;
    std::vector<node::Game> boards;
    std::vector<node::Game> own_boards;
    render::View view;
};

std::string write_bulletins(const Path& overrides, Sheet sheet, const Path& folder) {
    constexpr std::size_t places = 10;
    render::Templates templates{overrides};
    const auto board = [&](const node::Game& game) { return game_view(templates, game); };
    sheet.leaders.cut_to(places);
    const auto view = leaderboards_view(templates, sheet.leaders, std::move(sheet.view))
                          .set("boards", render::views_of(sheet.boards, board))
                          .set("own_boards", render::views_of(sheet.own_boards, board))
                          .set("esc", "\x1B");
    std::string names;
    for (const auto& name : templates.files_in("bulletins/")) {
        update_file(folder / Path{name}.filename(),
                    render::bulletin_bytes(templates.render(name, view)));
        names += Path{name}.filename().string() + '\n';
    }
    return names;
}

}  // namespace

std::future<std::string> start_bulletins(const Pages& pages, store::Leaderboards boards,
                                         const Path& folder) {
    const auto& state = pages.state;
    Sheet sheet{std::move(boards)};
    for (const auto game : furthest_first(state, state.in_play())) {
        sheet.boards.push_back(state.game(game).value());
    }
    for (const auto game : furthest_with_seats(state)) {
        sheet.own_boards.push_back(state.game(game).value());
    }
    sheet.view = render::with_announcements({}, state)
                     .set("robot", state.settings.robot)
                     .set("node", state.settings.links.self.text());
    return std::async(std::launch::async, write_bulletins, pages.templates.overrides(),
                      std::move(sheet), folder);
}

}  // namespace chesshive::site
