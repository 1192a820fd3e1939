#include "site/bulletins.hpp"

#include "base/text.hpp"
#include "node/pace.hpp"
#include "render/game_views.hpp"
#include "render/notes.hpp"
#include "render/player_views.hpp"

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

}  // namespace

std::string write_bulletins(const node::State& state, render::Templates& templates,
                            const Path& folder) {
    constexpr int places = 10;
    const auto board = [&](hive::GameId game) {
        return game_view(templates, state.game(game).value());
    };
    const auto view =
        with_announcements(leaderboards_view(templates, state.leaderboards(places)), state)
            .set("boards", render::views_of(furthest_first(state, state.in_play()), board))
            .set("own_boards", render::views_of(furthest_with_seats(state), board))
            .set("robot", state.settings.robot)
            .set("node", state.settings.links.self.text())
            .set("esc", "\x1B");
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

}  // namespace chesshive::site
