#include "modes/modes.hpp"

#include "modes/analysis/analysis.hpp"
#include "modes/chat/chat.hpp"
#include "modes/draws/draws.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "modes/team/team_games.hpp"

namespace chesshive::modes {

std::vector<std::shared_ptr<const node::Mode>> make_all(const Options& options) {
    return {std::make_shared<VoteGames>(),
            std::make_shared<TeamGames>(),
            std::make_shared<Draws>(),
            std::make_shared<Chat>(),
            std::make_shared<Puzzles>(options.puzzle_file),
            std::make_shared<Analysis>(options.engine, options.analysis_time)};
}

Actions all_actions() {
    Actions all;
    for (const auto group : {vote_actions, team_actions, draw_actions, chat_actions, puzzle_actions,
                             analysis_actions}) {
        std::ranges::move(group(), std::back_inserter(all));
    }
    return all;
}

robot::Verbs all_verbs() {
    auto verbs = robot::own_verbs();
    for (const auto& action : all_actions()) {
        verbs.push_back(action.verb);
    }
    return verbs;
}

}  // namespace chesshive::modes
