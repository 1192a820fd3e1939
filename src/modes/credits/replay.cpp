#include "modes/credits/replay.hpp"

#include <fmt/core.h>

#include <numeric>

#include "modes/credits/books.hpp"

namespace chesshive::modes::credits {
namespace {

constexpr std::array sources{"grant", "move", "mate", "streak", "vote", "solve", "first"};
constexpr std::array verdicts{"white", "black", "draw"};

// So that a stake times a pool stays within 64 bits.
constexpr Amount greatest_pool = 2'000'000'000;

class Application {
public:
    Application(Database& tables, const Placed& placed)
        : tables_(tables), place_(placed.place), posting_(placed.posting) {}

    void run() {
        const std::string& kind = posting_.kind;
        if (kind == "settle" || kind == "prize") {
            return pay_out();
        }
        if (posting_.owner.player.name.empty()) {
            return;
        }
        if (std::ranges::count(sources, kind) > 0) {
            write(posting_.amount);
        } else if (kind == "purchase") {
            spend();
        } else if (kind == "refund") {
            refund();
        } else if (kind == "bet" || kind == "fee" || kind == "leave") {
            change_stake();
        } else if (kind == "merge") {
            merge();
        } else if (kind == "void") {
            refuse("groundless");
        }
    }

private:
    void write(const Byline& owner, std::string_view kind, Amount amount, std::string_view detail,
               std::string_view fault = "") {
        const std::string wallet = wallet_of(owner);
        // The arbiter's own postings have no owner, and are dated by their ledger.
        const Time time = posting_.owner.player.name.empty()
                              ? Time{Duration{std::min(place_ / std::int64_t{postings_in_a_ledger},
                                                       hive::limits::unix_time)}}
                              : posting_.owner.time;
        tables_.run("INSERT INTO credit_lines VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    place_, posting_.ref, wallet, word_for(owner), kind, posting_.subject, detail,
                    time, amount, balance_of(tables_, wallet) + amount, fault, owner.key());
    }

    void write(Amount amount) { write(posting_.owner, posting_.kind, amount, posting_.detail); }
    void refuse(std::string_view fault) {
        write(posting_.owner, posting_.kind, 0, posting_.detail, fault);
    }

    std::optional<Posting> earlier(const std::string& ref) const {
        const auto text = tables_.first<std::string>(
            "SELECT text FROM credit_postings WHERE ref = ? AND (place, ref) < (?, ?)", ref, place_,
            posting_.ref);
        return text ? std::optional{Posting::parse(*text)} : std::nullopt;
    }

    bool is_paid_out() const {
        return earlier("settle:" + posting_.subject) || earlier("prize:" + posting_.subject);
    }

    void spend() {
        balance_of(tables_, wallet_of(posting_.owner)) >= posting_.amount ? write(-posting_.amount)
                                                                          : refuse("uncovered");
    }

    void refund() {
        Amount paid = 0;
        std::string day;
        auto purchase = tables_.query(
            "SELECT -amount, detail FROM credit_postings JOIN credit_lines USING (place, ref) "
            "WHERE ref = ?1 AND wallet = ?2 AND kind = 'purchase' AND fault = '' AND NOT EXISTS "
            "(SELECT 1 FROM credit_lines WHERE subject = ?1 AND kind = 'refund' AND fault = '')",
            posting_.subject, wallet_of(posting_.owner));
        purchase.next(paid, day) ? write(posting_.owner, "refund", paid, day)
                                 : refuse("groundless");
    }

    void change_stake() {
        const bool is_bet = posting_.kind == "bet";
        if (is_bet ? std::ranges::count(verdicts, posting_.detail) == 0 : posting_.detail != "-") {
            return refuse("groundless");
        }
        if (earlier("close:" + posting_.subject) || is_paid_out() ||
            staked_in(tables_, posting_.subject) + posting_.amount > greatest_pool) {
            return refuse("late");
        }
        if (posting_.kind != "leave") {
            return spend();
        }
        auto stakes = stakes_in(tables_, posting_.subject, posting_.owner.key());
        std::erase_if(stakes, [&](const Stake& each) {
            return each.verdict != "-" || wallet_of(each.owner) != wallet_of(posting_.owner);
        });
        stakes.empty() ? refuse("groundless") : write(sum_of(stakes));
    }

    void merge() {
        Words words{posting_.subject};
        const Byline other = words.byline();
        if (!words || other.node != posting_.owner.node ||
            wallet_of(other) == wallet_of(posting_.owner)) {
            return refuse("groundless");
        }
        const Amount balance = balance_of(tables_, wallet_of(other));
        write(other, "merge", -balance, "-");
        write(balance);
    }

    // Who shares the pool, each with a weight. With nobody, every stake goes back.
    std::vector<Stake> winners(std::vector<Stake> stakes) const {
        if (posting_.kind == "settle") {
            std::erase_if(stakes, [&](const Stake& each) {
                return each.verdict != posting_.detail || each.verdict == "-";
            });
            return stakes;
        }
        std::vector<Stake> places;
        while (const auto place =
                   earlier(fmt::format("place:{}:{}", posting_.subject, places.size() + 1))) {
            if (place->owner.player.name.empty() || place->amount == 0 || place->amount > 100) {
                break;
            }
            places.push_back({place->owner, std::to_string(places.size() + 1), place->amount});
        }
        return places;
    }

    // A pool that has gone back leaves only the prize itself to pay.
    void pay_out() {
        if (posting_.ref != posting_.kind + ':' + posting_.subject) {
            return;
        }
        const auto stakes =
            is_paid_out() ? std::vector<Stake>{} : stakes_in(tables_, posting_.subject);
        const bool is_prize = posting_.kind == "prize";
        const auto sharers = winners(stakes);
        if (sharers.empty()) {
            for (const auto& [owner, verdict, amount] : stakes) {
                write(owner, "returned", amount, verdict);
            }
            return;
        }
        std::vector<Amount> weights;
        std::ranges::transform(sharers, std::back_inserter(weights), &Stake::amount);
        const auto shares = divide(sum_of(stakes) + (is_prize ? posting_.amount : 0), weights);
        for (std::size_t index = 0; index < shares.size(); ++index) {
            if (shares[index] > 0) {
                write(sharers[index].owner, is_prize ? "prize" : "winnings", shares[index],
                      sharers[index].verdict);
            }
        }
    }

    Database& tables_;
    std::int64_t place_;
    const Posting& posting_;
};

}  // namespace

void apply(Database& tables, const Placed& placed) {
    Application{tables, placed}.run();
}

std::vector<Amount> divide(Amount sum, const std::vector<Amount>& weights) {
    const Amount whole = std::reduce(weights.begin(), weights.end());
    std::vector<Amount> shares;
    std::ranges::transform(weights, std::back_inserter(shares),
                           [&](Amount weight) { return sum * weight / whole; });
    const Amount left = sum - std::reduce(shares.begin(), shares.end());
    std::for_each(shares.begin(), shares.begin() + static_cast<std::ptrdiff_t>(left),
                  [](Amount& share) { ++share; });
    return shares;
}

}  // namespace chesshive::modes::credits
