// The hive moves for a side that nobody plays, so that the other is never kept waiting for good.
#include <algorithm>

#include "engine/material.hpp"
#include "modes/team/team_games.hpp"
#include "modes/team/teams.hpp"

namespace chesshive::modes {
namespace {

constexpr std::string_view stand_in = "ChessHive";
// It takes what is offered and sees a mate in one, so a beginner can beat it.
constexpr int plies_of_foresight = 2;

// The last ply was the stand-in's at 0, and the one before that at 1.
bool stood_in(const node::Game& game, Ply back) {
    return game.length() > back && game.at(game.length() - back).byline.player.name == stand_in;
}

}  // namespace

// An empty side has one window in which to find a player, and a silent one as long as an idle game.
void TeamGames::seal_plies(WriteTransaction& update) const {
    VoteGames::seal_plies(update);
    for (const auto each : update.in_play(*this)) {
        node::Game game = update.game(each).value();
        const auto side = game.mover_of(game.length() + 1);
        if (team_size(update, each, opposite(side)) == 0 || stood_in(game, 0) ||
            read_ballot(update, game).opened) {
            continue;
        }
        const Duration for_empty = stood_in(game, 1) ? Duration{0} : vote_window(update);
        const Duration for_silent = std::max<Duration>(
            vote_window(update), std::chrono::days{update.rules().game_abandon_days});
        // A game's first turn begins when somebody has joined the other side.
        const Duration waited =
            run_timer(update, game.plies.empty() ? node::Timer{"teams", "first turn", each.text()}
                                                 : turn_timer(game));
        if (waited >= (team_size(update, each, side) > 0 ? for_silent : for_empty)) {
            const auto moves = best_by_material(game.replay().position(), plies_of_foresight);
            const Byline byline{
                {std::string{stand_in}, update.address()}, update.address(), update.now};
            seal_ply(update, std::move(game), {moves.at(update.random() % moves.size()), byline});
        }
    }
}

}  // namespace chesshive::modes
