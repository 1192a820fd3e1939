// What the arbiter pays for sealed play and for puzzles.
#include <fmt/core.h>

#include "modes/credits/credits.hpp"
#include "modes/credits/tariff.hpp"
#include "modes/vote/votes.hpp"
#include "node/inbox.hpp"
#include "node/players/people.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::credits {
namespace {

using std::chrono::days;

constexpr store::Slot<store::Seq> rewarded_up_to{"credits.rewarded"};

// Play that is dated further off earns nothing, so that no wrong clock escapes the daily caps.
constexpr days oldest{14};
constexpr Ply ballots_weighed = 10;

std::string ref_of_solution(const StoredEntry& solve) {
    return solve.mode + ':' + solve.topic + ':' + digest_of(solve.person);
}

// One that has had no reward for two days has earned none.
bool has_an_unpaid_solution(const ReadTransaction& state, const Player& player) {
    const auto is_unpaid = [&](const StoredEntry& entry) {
        return entry.type == "solve" &&
               !has_posting(state.store.database, "solve:" + ref_of_solution(entry));
    };
    return solve_reward.in(state) > 0 &&
           std::ranges::any_of(state.modes(), [&](const node::Mode* each) {
               return std::ranges::any_of(
                   state.store.entries.by(player.key(), each->name(), state.now - days{2},
                                          state.now + days{1}),
                   is_unpaid);
           });
}

class Rewards {
public:
    explicit Rewards(const ReadTransaction& state) : state_(state) {}

    // A move that answers one's own earns nothing, and nor does such a mate.
    void for_moves(GameId id) {
        const auto game = state_.summary(id);
        if (!game || (game->ended_on && !is_recent(*game->ended_on))) {
            return;
        }
        std::string before;
        for (const auto& ply : state_.store.games.plies(id)) {
            const std::string person = state_.person_of(ply.byline);
            if (std::exchange(before, person) == person || ply.ply > game->sealed_plies ||
                !is_recent(ply.day)) {
                continue;
            }
            const std::string ref = fmt::format("{}:{}", id.text(), ply.ply);
            pay("move", ref, ply.byline, move_reward, id.text(), ply.day, rewarded_per_day);
            if (ply.earns_checkmate) {
                pay("mate", ref, ply.byline, mate_reward, id.text(), ply.day, 1);
            }
            if (const Day eve = ply.day - days{1};
                !state_.store.careers.days(person, eve, eve).empty()) {
                pay("streak", format_day(ply.day) + ':' + digest_of(wallet_of(ply.byline)),
                    ply.byline, streak_reward, "-", ply.day, 1);
            }
        }
    }

    void for_votes(GameId id) {
        const auto game = state_.game(id);
        if (!game) {
            return;
        }
        const Ply first = std::max(game->length() - ballots_weighed, 1);
        std::set<std::pair<Ply, std::string>> counted;
        for (const auto& each : game->kind->participants(state_, *game, first)) {
            counted.emplace(each.ply, each.person);
        }
        for (const auto& [byline, person, ply, uci, sequence, entry] :
             votes_from(state_, id, first, game->length())) {
            if (counted.contains({ply, person}) && is_recent(utc_day(byline.time))) {
                pay("vote", fmt::format("{}:{}:{}", id.text(), ply, digest_of(person)), byline,
                    vote_reward, id.text(), utc_day(byline.time), rewarded_per_day);
            }
        }
    }

    void for_solving(const StoredEntry& solve) {
        const auto& entries = state_.store.entries;
        const auto day = parse_time(solve.topic + "T00:00:00Z");
        const auto posted = entries.arbiters_on(solve.mode, solve.topic);
        if (!solve.player || !day || !is_recent(utc_day(*day)) ||
            std::ranges::count(posted, "puzzle", &StoredEntry::type) == 0) {
            return;
        }
        const std::string ref = solve.mode + ':' + solve.topic;
        pay("solve", ref_of_solution(solve), solve.byline(), solve_reward, solve.mode,
            utc_day(*day), rewarded_per_day);
        if (!has_posting(state_.store.database, "first:" + ref) &&
            !refs_.contains("first:" + ref)) {
            const auto first = entries.first(solve.mode, solve.topic, "solve").value();
            pay("first", ref, first.player ? first.byline() : solve.byline(), first_solve_reward,
                solve.mode, utc_day(*day), rewarded_per_day);
        }
    }

    std::vector<Posting> postings;

private:
    bool is_recent(Day day) const {
        return day >= utc_day(agreed_time(state_)) - oldest && day <= utc_day(state_.now) + days{1};
    }

    int& count_of(const Byline& owner, const std::string& kind, Day day) {
        const std::string wallet = wallet_of(owner);
        const auto [count, is_new] = counts_.try_emplace({wallet, kind, day});
        if (is_new) {
            count->second = count_on(state_, wallet, kind, format_day(day));
        }
        return count->second;
    }

    void pay(const std::string& kind, const std::string& what, const Byline& owner, Rule rule,
             const std::string& subject, Day day, int most_a_day) {
        const std::string ref = kind + ':' + what;
        int& count = count_of(owner, kind, day);
        if (rule.in(state_) > 0 && count < most_a_day && !has_posting(state_.store.database, ref) &&
            refs_.insert(ref).second) {
            ++count;
            postings.push_back({kind, ref, owner, rule.in(state_), subject, format_day(day)});
        }
    }

    const ReadTransaction& state_;
    std::set<std::string> refs_;
    std::map<std::tuple<std::string, std::string, Day>, int> counts_;
};

void reward_what_is_new(WriteTransaction& update) {
    const auto seen = update.store.slots.get(rewarded_up_to);
    if (!seen || seen == update.store.events.last()) {
        return;
    }
    update.settle();
    Rewards rewards{update};
    for (const auto game : update.store.events.sealed_since(*seen)) {
        rewards.for_moves(game);
    }
    for (const auto& entry : update.store.entries.since(*seen, "ballot_seal")) {
        const auto game = GameId::parse(entry.topic);
        const auto* const kind = game && !entry.player ? update.kind_of(*game) : nullptr;
        if (kind != nullptr && kind->traits().is_by_vote) {
            rewards.for_votes(*game);
        }
    }
    for (const auto& entry : update.store.entries.since(*seen, "solve")) {
        rewards.for_solving(entry);
    }
    book(update, std::move(rewards.postings));
    update.store.slots.set(rewarded_up_to, update.store.events.last());
}

}  // namespace

void Credits::add_to_inbox(const ReadTransaction& state, const Player& player,
                           node::Inbox& inbox) const {
    const auto movers = state.store.own_moves.players_in(hive::GameRange::of_series(0));
    const bool has_moved =
        move_reward.in(state) > 0 && std::ranges::any_of(movers, [&](const Player& each) {
            return identify(state, each).key() == player.key();
        });
    if (has_moved || has_an_unpaid_solution(state, player)) {
        inbox.pending.push_back({.kind = "reward", .page = "credits.html"});
    }
    for (const auto& subject : unsettled_pools(state)) {
        const auto id = GameId::parse(subject);
        const auto game = id ? state.summary(*id) : std::nullopt;
        if (game && game->end && !stakes_of(state, player, subject).empty()) {
            inbox.pending.push_back({.kind = "bet", .game = id, .facts = {{"game", *id}}});
        }
    }
}

void Credits::post_what_is_due(WriteTransaction& update) const {
    // Nothing that came before the first call earns.
    if (!update.store.slots.get(rewarded_up_to)) {
        update.store.slots.set(rewarded_up_to, update.store.events.last());
    }
    // One that is alone decides in every run, and books then.
    if (!update.is_sole_signer()) {
        book_what_is_due(update);
    }
}

void Credits::as_arbiter(WriteTransaction& update,
                         std::span<const hive::Report> /*reports*/) const {
    reward_what_is_new(update);
    book_what_is_due(update);
}

}  // namespace chesshive::modes::credits
