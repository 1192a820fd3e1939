#include "modes/club/migrations.hpp"

namespace chesshive::modes {
namespace {

void index_games_in_play(Database& database) {
    database.run_script(
        "CREATE INDEX club_games_in_play ON club_games (player, status) WHERE status = 'active'");
}

}  // namespace

store::LocalTables club_tables() {
    return {"club", {index_games_in_play}};
}

}  // namespace chesshive::modes
