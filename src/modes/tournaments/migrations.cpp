// Tournaments keep no local table, but release 0.2.0 kept what it had told their entrants.
#include "base/text.hpp"
#include "modes/tournaments/tournaments.hpp"
#include "store/local/notifications.hpp"

namespace chesshive::modes::tournaments {
namespace {

// A memo's key is the tournament and the entrant. `tournament_news` is derived, and so is about to
// be made again.
void carry_results_told_over(Database& database) {
    for (const auto& [key, phrase] : take_memos(database, "tournament.told")) {
        const auto [id, entrant] = cut(key, ' ');
        record_as_mailed(database, id, entrant, phrase);
    }
    database.run_script("CREATE TABLE IF NOT EXISTS tournament_news (id TEXT)");
    for (const auto& id : database.column<std::string>("SELECT id FROM tournament_news")) {
        store::Notifications{database}.open(id);
    }
}

}  // namespace

std::vector<store::LocalTables> Tournaments::local_tables() const {
    return {{"tournaments", {carry_results_told_over}}};
}

}  // namespace chesshive::modes::tournaments
