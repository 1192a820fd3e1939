// The balances, and the lines that explain them. They follow from the postings, applied in order.
#pragma once

#include "modes/credits/posting.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::credits {

// What a posting did to one wallet.
struct StatementLine {
    std::string ref;
    std::string kind;  // the posting's, or for what a pool pays `winnings` or `returned`
    std::string subject;
    std::string detail;
    Time time;
    Amount amount = 0;
    Amount balance = 0;
    std::string fault;  // why it did nothing: `uncovered`, `late` or `groundless`
};

// What one wallet has in a pool, on one verdict or as a fee.
struct Stake {
    Byline owner;
    std::string verdict;
    Amount amount = 0;
};

// A host's request that this node has granted more than once.
struct RepeatedRequest {
    Player player;
    std::string detail;
    Amount excess = 0;  // what its postings come to, beyond the first grant
};

// Applies the postings that have been indexed, and again any that come after them.
void update_books(WriteTransaction& update);
// The people for whom a wallet has changed, since the last call, under a name that they do not play
// by. Joining a name that has a wallet makes the books again, so that counts.
std::vector<std::string> take_strays(WriteTransaction& update);
std::vector<RepeatedRequest> repeated_requests(const ReadTransaction& state);

Amount balance_of(const Database& tables, const std::string& wallet);
// The latest first.
std::vector<StatementLine> statement_of(const ReadTransaction& state, const std::string& wallet,
                                        int most);
// Its lines of a kind and a day that had effect.
int count_on(const ReadTransaction& state, const std::string& wallet, std::string_view kind,
             const std::string& day);

bool has_purchases_since(const ReadTransaction& state, Time start);
// Their refs.
std::vector<std::string> purchases_since(const ReadTransaction& state, const std::string& wallet,
                                         Time start);
// The earliest first. It is as it stood until it was paid out.
std::vector<Stake> stakes_in(const Database& tables, const std::string& subject);
// Only those of one key's wallets, or of one person's.
std::vector<Stake> stakes_in(const Database& tables, const std::string& subject,
                             const std::string& key);
std::vector<Stake> stakes_of(const ReadTransaction& state, const Player& player,
                             const std::string& subject);
Amount sum_of(const std::vector<Stake>& stakes);
// The whole pool, or what it has on one verdict.
Amount staked_in(const Database& tables, const std::string& subject,
                 std::optional<std::string_view> verdict = std::nullopt);
std::vector<store::Standing> richest(const ReadTransaction& state, int most);

bool has_posting(const Database& tables, const std::string& ref);
bool had_effect(const ReadTransaction& state, const Posting& posting);
std::vector<Posting> unbooked_postings(const ReadTransaction& state);
// The games with bets that have not been settled.
std::vector<std::string> unsettled_pools(const ReadTransaction& state);
// The last order of a ledger, and the last number of this node's entries that wait for one.
std::int64_t last_ledger(const ReadTransaction& state);
std::int64_t last_unbooked(const ReadTransaction& state);

// The prizes, or the stakes that were returned, in the order in which they were paid.
std::vector<Stake> paid_out_of(const Database& tables, const std::string& subject);

}  // namespace chesshive::modes::credits
