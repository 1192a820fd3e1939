#include "simulator/belongings.hpp"

#include "base/text.hpp"
#include "node/mail/addressing.hpp"

namespace chesshive::sim {
namespace {

constexpr const char* entries_that_need_proof =
    "SELECT type || ' ' || topic || ' ' || value FROM entries WHERE player = ? AND "
    "mode IN ('duels', 'tournaments', 'credits', 'draws') ORDER BY seq";
constexpr const char* other_entries =
    "SELECT type || ' ' || topic || ' ' || value FROM entries WHERE player = ? AND "
    "mode NOT IN ('duels', 'tournaments', 'credits', 'draws') ORDER BY seq";

std::string rows_of(Station& station, const hive::Player& player,
                    std::initializer_list<const char*> queries) {
    std::string text;
    for (const char* const query : queries) {
        text += join(station.store.database.column<std::string>(query, player.key()), "; ") + '\n';
    }
    return text;
}

constexpr const char* live_games =
    "SELECT number || plies || status || has_begun FROM live_games JOIN live_seats ON game = "
    "number "
    "WHERE player = ?";

}  // namespace

std::string belongings_of(Station& station, const hive::Player& player) {
    const auto to = recipient_for(node::ReadTransaction{station.node}, player);
    return (to.gateway ? to.gateway->name : to.name) + ' ' + to.address.text() + '\n' +
           rows_of(
               station, player,
               {entries_that_need_proof,
                "SELECT plies || status FROM club_games WHERE player = ? AND is_rated", live_games,
                "SELECT 'said ' || text FROM live_talk NATURAL JOIN live_seats WHERE player = ?",
                "SELECT line FROM duel_conditions WHERE ? NOTNULL",
                "SELECT 'block ' || other FROM duel_blocks WHERE person = ?",
                "SELECT 'offer' FROM duel_clocks WHERE holds_an_offer AND ? NOTNULL",
                "SELECT 'protected' FROM mail_users WHERE player = ? AND key_in_use",
                "SELECT 'digest' FROM mail_users WHERE player = ? AND digest_due NOTNULL",
                "SELECT 'quiet' FROM quiet_people WHERE person = ?",
                "SELECT 'channel ' || channel FROM bookmarks WHERE person = ? AND channel < 2",
                "SELECT 'watch ' || game FROM watching WHERE player = ?",
                "SELECT hash FROM passwords WHERE player = ?"});
}

std::string public_record_of(Station& station, const hive::Player& player) {
    return rows_of(station, player,
                   {other_entries, "SELECT 'moves ' || moves FROM players WHERE key = ?",
                    "SELECT plies || status FROM club_games WHERE player = ? AND NOT is_rated",
                    "SELECT ifnull(key, '') FROM mail_users WHERE player = ? AND NOT key_in_use",
                    "SELECT 'link' FROM tokens WHERE player = ? AND kind = 0"});
}

}  // namespace chesshive::sim
