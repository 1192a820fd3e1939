#include "modes/credits/books.hpp"

#include <numeric>

#include "modes/credits/credits.hpp"
#include "modes/credits/replay.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::credits {
namespace {

void index_posting(Database& tables, const Placed& placed) {
    const auto& [place, posting] = placed;
    if (tables.run("INSERT INTO credit_postings VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE "
                   "SET place = ?2, text = ?3 WHERE (?2, ?3) < (place, text)",
                   posting.ref, place, posting.text()) > 0) {
        tables.run("INSERT OR IGNORE INTO credit_unapplied VALUES (?)", place);
    }
    if (posting.kind == "settle") {
        tables.run("DELETE FROM credit_pools WHERE subject = ?", posting.subject);
    } else if (posting.kind == "bet" && place < Placed::first_unbooked &&
               !has_posting(tables, "settle:" + posting.subject)) {
        tables.run("INSERT OR IGNORE INTO credit_pools VALUES (?)", posting.subject);
    }
}

// A wallet's name is a node, a space and a key.
void note_if_stray(WriteTransaction& update, const std::string& wallet) {
    const std::string key{cut(wallet, ' ').second};
    if (const std::string person = update.store.people.person_of(key); person != key) {
        update.store.database.run("INSERT OR IGNORE INTO credit_strays VALUES (?)", person);
    }
}

std::vector<Stake> read_stakes(store::Rows rows) {
    std::vector<Stake> stakes;
    std::string owner;
    for (Stake each; rows.next(owner, each.verdict, each.amount);) {
        each.owner = Words{owner}.byline();
        stakes.push_back(each);
    }
    return stakes;
}

}  // namespace

// `credit_unapplied` has the places from which the lines are out of date. A line's `holder` is the
// key of its owner. `credit_staked` adds up the stakes in each pool, and `credit_held` those of
// each wallet. `credit_repeats` has the hosts' requests that were granted more than once.
std::string_view Credits::tables() const {
    return R"(
CREATE TABLE credit_postings (
    ref TEXT PRIMARY KEY, place INTEGER NOT NULL, text TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX credit_postings_in_order ON credit_postings (place, ref);
CREATE TABLE credit_unapplied (place INTEGER PRIMARY KEY);
CREATE TABLE credit_pools (subject TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE credit_lines (
    line INTEGER PRIMARY KEY, place INTEGER NOT NULL, ref TEXT NOT NULL, wallet TEXT NOT NULL,
    owner TEXT NOT NULL, kind TEXT NOT NULL, subject TEXT NOT NULL, detail TEXT NOT NULL,
    time INTEGER NOT NULL, amount INTEGER NOT NULL, balance INTEGER NOT NULL, fault TEXT NOT NULL,
    holder TEXT NOT NULL, is_stake AS (kind IN ('bet', 'fee', 'leave') AND fault = ''));
CREATE INDEX credit_lines_in_order ON credit_lines (place, ref);
CREATE INDEX credit_lines_by_wallet ON credit_lines (wallet);
CREATE INDEX credit_lines_by_day ON credit_lines (wallet, detail);
CREATE INDEX credit_purchases ON credit_lines (time) WHERE kind = 'purchase';
CREATE INDEX credit_purchases_by_wallet ON credit_lines (wallet, time) WHERE kind = 'purchase';
CREATE INDEX credit_refunds ON credit_lines (subject) WHERE kind = 'refund' AND fault = '';
CREATE INDEX credit_payouts ON credit_lines (subject) WHERE kind IN ('prize', 'returned');
CREATE INDEX credit_stakes ON credit_lines (subject) WHERE is_stake;
CREATE TABLE credit_held (
    subject TEXT, holder TEXT, wallet TEXT, detail TEXT, owner TEXT NOT NULL,
    amount INTEGER NOT NULL, PRIMARY KEY (subject, holder, wallet, detail)) WITHOUT ROWID;
CREATE TABLE credit_staked (
    subject TEXT, detail TEXT, amount INTEGER NOT NULL,
    PRIMARY KEY (subject, detail)) WITHOUT ROWID;
CREATE TRIGGER credit_stake_made AFTER INSERT ON credit_lines WHEN new.is_stake BEGIN
    INSERT INTO credit_staked VALUES (new.subject, new.detail, -new.amount)
    ON CONFLICT DO UPDATE SET amount = amount - new.amount;
    INSERT INTO credit_held
    VALUES (new.subject, new.holder, new.wallet, new.detail, new.owner, -new.amount)
    ON CONFLICT DO UPDATE SET amount = amount - new.amount;
END;
CREATE TRIGGER credit_stake_undone AFTER DELETE ON credit_lines WHEN old.is_stake BEGIN
    UPDATE credit_staked SET amount = amount + old.amount
    WHERE subject = old.subject AND detail = old.detail;
    UPDATE credit_held SET amount = amount + old.amount
    WHERE subject = old.subject AND holder = old.holder AND wallet = old.wallet
        AND detail = old.detail;
END;
CREATE INDEX credit_requests ON credit_lines (detail, wallet) WHERE detail GLOB 'request:*';
CREATE TABLE credit_repeats (wallet TEXT, detail TEXT, PRIMARY KEY (wallet, detail)) WITHOUT ROWID;
CREATE TRIGGER credit_request_repeated AFTER INSERT ON credit_lines
WHEN new.kind = 'grant' AND new.detail GLOB 'request:*' BEGIN
    INSERT OR IGNORE INTO credit_repeats SELECT wallet, detail FROM credit_lines
    WHERE wallet = new.wallet AND detail = new.detail AND kind = 'grant' AND line < new.line
    LIMIT 1;
END;
CREATE TABLE credit_strays (person TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE credit_wallets (
    wallet TEXT PRIMARY KEY, owner TEXT NOT NULL, balance INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX credit_richest ON credit_wallets (balance DESC, wallet);
)";
}

void Credits::index_entry(Database& tables, const StoredEntry& entry) const {
    for (const auto& placed : postings_in(entry)) {
        index_posting(tables, placed);
    }
}

void update_books(WriteTransaction& update) {
    auto& tables = update.store.database;
    const auto first = tables.first<std::int64_t>("SELECT min(place) FROM credit_unapplied");
    if (!first) {
        return;
    }
    tables.run("DELETE FROM credit_unapplied");
    std::set<std::string> wallets;
    const auto note_changes = [&] {
        auto rows =
            tables.query("SELECT wallet, kind, subject FROM credit_lines WHERE place >= ?", first);
        for (std::string wallet, kind, subject; rows.next(wallet, kind, subject);) {
            wallets.insert(wallet);
            if (kind == "bet") {
                update.store.entries.mark_stale(mode, subject);
            }
        }
    };
    note_changes();
    tables.run("DELETE FROM credit_lines WHERE place >= ?", first);
    auto rows = tables.query(
        "SELECT place, text FROM credit_postings WHERE place >= ? ORDER BY place, ref", first);
    std::string text;
    for (std::int64_t place = 0; rows.next(place, text);) {
        apply(tables, {place, Posting::parse(text)});
    }
    note_changes();
    for (const auto& wallet : wallets) {
        tables.run("DELETE FROM credit_wallets WHERE wallet = ?", wallet);
        tables.run(
            "INSERT INTO credit_wallets SELECT wallet, owner, balance FROM credit_lines "
            "WHERE wallet = ? ORDER BY line DESC LIMIT 1",
            wallet);
        note_if_stray(update, wallet);
    }
}

std::vector<std::string> take_strays(WriteTransaction& update) {
    return update.store.database.column<std::string>("DELETE FROM credit_strays RETURNING person");
}

// The names of this node's wallets begin with its address and a space.
std::vector<RepeatedRequest> repeated_requests(const ReadTransaction& state) {
    const auto& tables = state.store.database;
    const std::string node = state.address().text();
    std::vector<RepeatedRequest> found;
    for (const auto& detail : tables.column<std::string>(
             "SELECT detail FROM credit_repeats WHERE wallet BETWEEN ?1 || ' ' AND ?1 || '!'",
             node)) {
        auto lines = tables.query(
            "SELECT owner, amount FROM credit_lines INDEXED BY credit_requests "
            "WHERE detail GLOB 'request:*' AND detail = ?2 AND wallet BETWEEN ?1 || ' ' AND ?1 || "
            "'!' "
            "ORDER BY kind <> 'grant', time, line",
            node, detail);
        std::string owner;
        Amount amount = 0;
        if (lines.next(owner, amount)) {
            found.push_back({Words{owner}.byline().player, detail});
            while (lines.next(owner, amount)) {
                found.back().excess += amount;
            }
        }
    }
    return found;
}

Amount balance_of(const Database& tables, const std::string& wallet) {
    return tables
        .first<Amount>(
            "SELECT balance FROM credit_lines WHERE wallet = ? ORDER BY line DESC LIMIT 1", wallet)
        .value_or(0);
}

std::vector<StatementLine> statement_of(const ReadTransaction& state, const std::string& wallet,
                                        int most) {
    return state.store.database
        .query(
            "SELECT ref, kind, subject, detail, time, amount, balance, fault FROM credit_lines "
            "WHERE wallet = ? ORDER BY line DESC LIMIT ?",
            wallet, most)
        .all(&StatementLine::ref, &StatementLine::kind, &StatementLine::subject,
             &StatementLine::detail, &StatementLine::time, &StatementLine::amount,
             &StatementLine::balance, &StatementLine::fault);
}

int count_on(const ReadTransaction& state, const std::string& wallet, std::string_view kind,
             const std::string& day) {
    return *state.store.database.first<int>(
        "SELECT count(*) FROM credit_lines INDEXED BY credit_lines_by_day "
        "WHERE wallet = ? AND detail = ? AND kind = ? AND fault = ''",
        wallet, day, kind);
}

bool has_purchases_since(const ReadTransaction& state, Time start) {
    return state.store.database
        .query("SELECT 1 FROM credit_lines WHERE kind = 'purchase' AND time >= ?", start)
        .next();
}

std::vector<std::string> purchases_since(const ReadTransaction& state, const std::string& wallet,
                                         Time start) {
    return state.store.database.column<std::string>(
        "SELECT ref FROM credit_lines WHERE kind = 'purchase' AND wallet = ? AND time >= ?", wallet,
        start);
}

std::vector<Stake> stakes_in(const Database& tables, const std::string& subject) {
    return read_stakes(tables.query(
        "SELECT owner, detail, -sum(amount), min(line) AS first FROM credit_lines "
        "WHERE subject = ? AND is_stake GROUP BY wallet, detail HAVING sum(amount) < 0 "
        "ORDER BY first",
        subject));
}

std::vector<Stake> stakes_in(const Database& tables, const std::string& subject,
                             const std::string& key) {
    return read_stakes(
        tables.query("SELECT owner, detail, amount FROM credit_held "
                     "WHERE subject = ? AND holder = ? AND amount > 0",
                     subject, key));
}

std::vector<Stake> stakes_of(const ReadTransaction& state, const Player& player,
                             const std::string& subject) {
    std::vector<Stake> stakes;
    for (const auto& name : names_of(state, player)) {
        std::ranges::move(stakes_in(state.store.database, subject, name.key()),
                          std::back_inserter(stakes));
    }
    return stakes;
}

Amount sum_of(const std::vector<Stake>& stakes) {
    return std::transform_reduce(stakes.begin(), stakes.end(), Amount{0}, std::plus{},
                                 std::mem_fn(&Stake::amount));
}

Amount staked_in(const Database& tables, const std::string& subject,
                 std::optional<std::string_view> verdict) {
    return tables
        .first<Amount>(
            "SELECT sum(amount) FROM credit_staked WHERE subject = ? AND detail = ifnull(?, "
            "detail)",
            subject, verdict)
        .value_or(0);
}

std::vector<store::Standing> richest(const ReadTransaction& state, int most) {
    std::vector<store::Standing> found;
    auto rows = state.store.database.query(
        "SELECT owner, min(balance, ?) FROM credit_wallets WHERE balance > 0 "
        "ORDER BY balance DESC, wallet LIMIT ?",
        INT32_MAX, most);
    std::string owner;
    for (store::Standing each; rows.next(owner, each.score);) {
        each.player = Words{owner}.byline().player;
        found.push_back(each);
    }
    return found;
}

bool has_posting(const Database& tables, const std::string& ref) {
    return tables.query("SELECT 1 FROM credit_postings WHERE ref = ?", ref).next();
}

bool had_effect(const ReadTransaction& state, const Posting& posting) {
    return state.store.database
        .query(
            "SELECT 1 FROM credit_postings JOIN credit_lines USING (place, ref) "
            "WHERE ref = ? AND fault = ''",
            posting.ref)
        .next();
}

std::vector<Posting> unbooked_postings(const ReadTransaction& state) {
    std::vector<Posting> postings;
    std::ranges::transform(
        state.store.database.column<std::string>(
            "SELECT text FROM credit_postings WHERE place >= ? ORDER BY place, ref",
            Placed::first_unbooked),
        std::back_inserter(postings), Posting::parse);
    return postings;
}

std::vector<std::string> unsettled_pools(const ReadTransaction& state) {
    return state.store.database.column<std::string>("SELECT subject FROM credit_pools");
}

std::int64_t last_ledger(const ReadTransaction& state) {
    return state.store.database
               .first<std::int64_t>("SELECT max(place) FROM credit_postings WHERE place < ?",
                                    Placed::first_unbooked)
               .value_or(0) /
           std::int64_t{postings_in_a_ledger};
}

std::int64_t last_unbooked(const ReadTransaction& state) {
    return state.store.database
        .first<std::int64_t>(
            "SELECT max(place) - ?1 FROM credit_lines WHERE place >= ?1 AND wallet LIKE ?2 || ' %'",
            Placed::first_unbooked, state.address().text())
        .value_or(0);
}

std::vector<Stake> paid_out_of(const Database& tables, const std::string& subject) {
    std::vector<Stake> paid;
    auto rows = tables.query(
        "SELECT owner, amount FROM credit_lines WHERE subject = ? AND kind IN ('prize', "
        "'returned') ORDER BY line",
        subject);
    Amount amount = 0;
    for (std::string owner; rows.next(owner, amount);) {
        paid.push_back({Words{owner}.byline(), "", amount});
    }
    return paid;
}

}  // namespace chesshive::modes::credits
