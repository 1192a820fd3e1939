#include "site/bulletins.hpp"

#include "base/text.hpp"
#include "node/pace.hpp"

namespace chesshive::site {

namespace {

std::vector<hive::GameId> furthest_with_seats(const node::State& state) {
    constexpr std::size_t most = 8;
    std::vector<hive::GameId> games;
    for (const auto* const kind : state.kinds()) {
        if (kind->seated() != nullptr) {
            std::ranges::copy_if(state.in_play(*kind), std::back_inserter(games),
                                 [&](hive::GameId id) { return !state.summary(id)->is_waiting; });
        }
    }
    games = furthest_first(state, std::move(games));
    games.resize(std::min(games.size(), most));
    return games;
}

std::string write_bulletins(const Path& overrides, const render::View& view, const Path& folder) {
    render::Templates templates{overrides};
    std::string names;
    for (const auto& name : templates.files_in("bulletins/")) {
        const std::string text = wrap(templates.render(name, view), render::columns);
        std::string screen;
        for (const auto line : split(trim(text), '\n')) {
            screen += ftn::Charset::cp437().approximate(line) + "\r\n";
        }
        update_file(folder / Path{name}.filename(), screen);
        names += Path{name}.filename().string() + '\n';
    }
    return names;
}

}  // namespace

std::future<std::string> start_bulletins(const Pages& pages, store::Leaderboards boards,
                                         const Path& folder) {
    constexpr std::size_t places = 10;
    const auto& state = pages.state;
    const auto board = [&](hive::GameId game) {
        return game_view(pages.templates, state.game(game).value());
    };
    boards.cut_to(places);
    render::View view =
        with_announcements(leaderboards_view(pages.templates, boards), state)
            .set("boards", render::views_of(furthest_first(state, state.in_play()), board))
            .set("own_boards", render::views_of(furthest_with_seats(state), board))
            .set("robot", state.settings.robot)
            .set("node", state.settings.links.self.text())
            .set("esc", "\x1B");
    return std::async(std::launch::async, write_bulletins, pages.templates.overrides(),
                      std::move(view), folder);
}

}  // namespace chesshive::site
