// What a node keeps of credits for itself: the purchases that it may yet refund.
#include "modes/common/words.hpp"
#include "modes/credits/credits.hpp"

namespace chesshive::modes::credits {
namespace {

// `paid_requests` has those that release 0.2.0 paid. Later grants name their requests in the log.
constexpr const char* first_credit_tables = R"(
CREATE TABLE bought_moves (
    ref TEXT PRIMARY KEY, name TEXT NOT NULL, address INTEGER NOT NULL, node INTEGER NOT NULL,
    time INTEGER NOT NULL, day_start INTEGER NOT NULL, day_end INTEGER NOT NULL,
    number INTEGER NOT NULL, was_used INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE paid_requests (request TEXT PRIMARY KEY) WITHOUT ROWID;
)";

void create_credit_tables(Database& database) {
    database.run_script(first_credit_tables);
    for (const auto& [ref, text] : take_memos(database, "credits.purchase")) {
        Words words{text};
        const auto owner = words.byline();
        const std::array rest{words.number(), words.number(), words.number(), words.number()};
        database.run("INSERT INTO bought_moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ref,
                     owner.player.name, owner.player.address, owner.node, owner.time, rest[0],
                     rest[1], rest[2], rest[3]);
    }
    // A grant with no request left a player's key and a space.
    for (const auto& [request, nothing] : take_memos(database, "credits.granted")) {
        if (!request.ends_with(' ')) {
            database.run("INSERT INTO paid_requests VALUES (?)", request);
        }
    }
    for (const auto& [nothing, event] : take_memos(database, "credits.rewarded")) {
        database.run("REPLACE INTO notes VALUES ('credits.rewarded', CAST(? AS INTEGER))", event);
    }
}

}  // namespace

std::vector<store::LocalTables> Credits::local_tables() const {
    return {{"credits", {create_credit_tables}}};
}

}  // namespace chesshive::modes::credits
