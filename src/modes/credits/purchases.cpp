#include "modes/credits/purchases.hpp"

#include "modes/credits/bank.hpp"
#include "modes/credits/tariff.hpp"
#include "node/games/play.hpp"
#include "node/local_time.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::credits {
namespace {

// A move that has stood so long is sealed.
constexpr std::chrono::days watched_for{14};

std::string today_here(const ReadTransaction& state) {
    return node::format_local(state.settings.timezone, state.now).substr(0, 10);
}

struct Purchase {
    // Nothing once it is no longer watched.
    static std::optional<Purchase> find(const ReadTransaction& state, const std::string& ref) {
        Purchase found;
        auto row = state.store.database.query("SELECT * FROM bought_moves WHERE ref = ?", ref);
        return row.next(found.ref, found.owner, found.day.start, found.day.end, found.number,
                        found.was_used)
                   ? std::optional{found}
                   : std::nullopt;
    }

    void save(WriteTransaction& update) const {
        update.store.database.run("REPLACE INTO bought_moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                  ref, owner.player.name, owner.player.address, owner.node,
                                  owner.time, day.start, day.end, number, was_used);
    }

    bool is_used(const ReadTransaction& state) const {
        return moves_used(state, identify(state, owner.player), day.start, day.end) >= number;
    }

    std::string ref;
    Byline owner;
    node::LocalDay day;
    std::int64_t number = 0;  // of the move that it allows, among that day's
    bool was_used = false;
};

// Those at this node, under each name, of everyone with a ply that counts for the daily limit.
std::set<std::string> wallets_of_movers(const ReadTransaction& state,
                                        std::span<const GameId> games) {
    std::set<std::string> people;
    for (const auto id : games) {
        const auto* const kind = state.kind_of(id);
        const auto line =
            kind != nullptr && kind->traits().is_ranked ? state.store.games.line(id) : std::nullopt;
        for (const auto& ply : line ? line->plies : std::vector<hive::PlayedMove>{}) {
            people.insert(state.person_of(ply.byline));
        }
    }
    std::set<std::string> wallets;
    for (const auto& person : people) {
        wallets.insert(wallet_at(state.address(), person));
        for (const auto& name : state.store.people.names_of(person)) {
            wallets.insert(wallet_of(owner_here(state, name)));
        }
    }
    return wallets;
}

}  // namespace

int moves_bought(const ReadTransaction& state, const Player& player) {
    const std::string wallet = wallet_of(owner_here(state, player));
    const std::string today = today_here(state);
    const int bought = count_on(state, wallet, "purchase", today);
    return bought == 0 ? 0 : bought - count_on(state, wallet, "refund", today);
}

void buy_move(WriteTransaction& update, const Player& player) {
    const auto owner = owner_here(update, player);
    const std::string ref = post_own(update, {.kind = "purchase",
                                              .owner = owner,
                                              .amount = move_price.in(update),
                                              .detail = today_here(update)});
    Purchase{ref, owner, node::local_day(update.settings.timezone, update.now),
             allowance(update, player).limit}
        .save(update);
}

void note_moves_used(WriteTransaction& update, std::span<const GameId> refolded) {
    const Time since = update.now - watched_for - std::chrono::days{2};
    if (refolded.empty() || !has_purchases_since(update, since)) {
        return;
    }
    for (const auto& wallet : wallets_of_movers(update, refolded)) {
        for (const auto& ref : purchases_since(update, wallet, since)) {
            auto purchase = Purchase::find(update, ref);
            if (purchase && !purchase->was_used && purchase->is_used(update)) {
                purchase->was_used = true;
                purchase->save(update);
            }
        }
    }
}

void refund_moves(WriteTransaction& update) {
    for (const auto& ref :
         update.store.database.column<std::string>("SELECT ref FROM bought_moves")) {
        const Purchase purchase = Purchase::find(update, ref).value();
        const bool is_wasted =
            !purchase.is_used(update) && (purchase.was_used || update.now >= purchase.day.end);
        if (is_wasted) {
            post_own(update, {.kind = "refund", .owner = purchase.owner, .subject = purchase.ref});
        }
        if (is_wasted || std::chrono::abs(update.now - purchase.day.end) > watched_for) {
            update.store.database.run("DELETE FROM bought_moves WHERE ref = ?", ref);
        }
    }
}

}  // namespace chesshive::modes::credits
