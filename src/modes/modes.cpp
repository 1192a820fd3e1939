#include "modes/modes.hpp"

#include "modes/analysis/analysis.hpp"
#include "modes/chat/chat.hpp"
#include "modes/club/club.hpp"
#include "modes/credits/credits.hpp"
#include "modes/draws/draws.hpp"
#include "modes/duels/duels.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "modes/team/team_games.hpp"
#include "modes/tournaments/tournaments.hpp"

namespace chesshive::modes {

node::Modes make_all() {
    return {
        std::make_shared<VoteGames>(),
        std::make_shared<TeamGames>(),
        std::make_shared<Draws>(),
        std::make_shared<Chat>(),
        std::make_shared<Puzzles>(),
        std::make_shared<Analysis>(),
        std::make_shared<DailyPuzzles>(PuzzleKind::Piece),
        std::make_shared<Club>(),
        std::make_shared<duels::Duels>(),
        std::make_shared<tournaments::Tournaments>(),
        std::make_shared<credits::Credits>(),
    };
}

}  // namespace chesshive::modes
