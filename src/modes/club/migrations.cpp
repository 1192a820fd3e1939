// The club's games are in `club_games`, which format 2 of the database made.
#include "modes/club/club.hpp"

namespace chesshive::modes {
namespace {

void index_games_in_play(Database& database) {
    database.run_script(
        "CREATE INDEX club_games_in_play ON club_games (player, status) WHERE status = 'active'");
}

}  // namespace

std::vector<store::LocalTables> Club::local_tables() const {
    return {{"club", {index_games_in_play}}};
}

}  // namespace chesshive::modes
