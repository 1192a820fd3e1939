#include "modes/credits/grants.hpp"

#include "modes/credits/credits.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::credits {
namespace {

// How a posting's detail begins if it names a request. No state rule reads a grant's detail, and a
// purchase's buys a move only if it is a day. The books' tables look for these same letters.
constexpr std::string_view request_mark = "request:";

std::string request_of(const Player& player, const std::string& request_id) {
    return player.key() + ' ' + request_id;
}

std::string detail_for(const std::string& request) {
    return std::string{request_mark} + digest_of(request);
}

bool is_paid(const ReadTransaction& state, const Player& player, const std::string& request_id) {
    return std::ranges::any_of(names_of(state, player), [&](const Player& name) {
        const std::string request = request_of(name, request_id);
        return state.store.database.query("SELECT 1 FROM paid_requests WHERE request = ?", request)
                   .next() ||
               count_on(state, wallet_of(owner_here(state, name)), "grant", detail_for(request)) >
                   0;
    });
}

}  // namespace

bool grant_once(WriteTransaction& update, const Player& player, Amount amount,
                const std::string& request_id) {
    Posting grant{"grant", "", owner_here(update, player), amount};
    if (!request_id.empty()) {
        if (is_paid(update, player, request_id)) {
            return false;
        }
        grant.detail = detail_for(request_of(player, request_id));
    }
    post_own(update, grant);
    return true;
}

// Too much has been taken if a correction was itself lost, made again, and then came back.
void correct_repeated_grants(WriteTransaction& update) {
    for (const auto& [player, detail, excess] : repeated_requests(update)) {
        const auto owner = owner_here(update, identify(update, player));
        const Amount taken = std::min(excess, balance_of(update.store.database, wallet_of(owner)));
        if (taken != 0) {
            post_own(update, {.kind = taken > 0 ? "purchase" : "grant",
                              .owner = owner,
                              .amount = std::min(std::abs(taken), greatest_amount),
                              .detail = detail});
        }
    }
}

bool is_taken_back(const StatementLine& line) {
    return line.kind == "purchase" && line.detail.starts_with(request_mark);
}

// Release 0.2.0 kept requests outside the log. If the attached database `replaced` has some that
// the restored one lacks, this copies them, and the grants with them.
// A request does not say which grant is its own. It must not be kept alone: in a hive of one nobody
// would send the grant back, and the request would never be paid.
void Credits::take_from_replaced(Database& restored) const {
    store::Transaction transaction{restored, store::Transaction::Kind::Write};
    if (restored.run(
            "INSERT OR IGNORE INTO main.paid_requests SELECT * FROM replaced.paid_requests") > 0) {
        restored.run(
            "INSERT INTO main.events SELECT NULL, tag, id, node, text, signature "
            "FROM replaced.events AS lost WHERE seq IN "
            "(SELECT seq FROM replaced.entries WHERE mode = ? AND type = 'grant') AND NOT EXISTS "
            "(SELECT 1 FROM main.events WHERE tag = lost.tag AND id = lost.id) ORDER BY seq",
            mode);
        // The derived tables are then made again.
        restored.run("DELETE FROM main.notes WHERE name = ?", store::slot::derived_edition.name);
    }
    transaction.commit();
}

}  // namespace chesshive::modes::credits
