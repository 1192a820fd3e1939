#include "modes/credits/bank.hpp"

#include "modes/credits/tariff.hpp"
#include "node/games/entries.hpp"
#include "node/mail/post.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::credits {
namespace {

// A posting that has no effect may rest on one that is still in the mail, so it waits this long.
constexpr std::chrono::days patience{3};

std::vector<Posting> ready_to_book(WriteTransaction& update) {
    std::vector<Posting> ready;
    for (auto& posting : unbooked_postings(update)) {
        const bool is_bet = posting.kind == "bet";
        const auto id = GameId::parse(posting.subject);
        const auto game = is_bet && id && id->text() == posting.subject && !id->is_abbreviated()
                              ? update.summary(*id)
                              : std::nullopt;
        const bool is_understood =
            had_effect(update, posting) && (!is_bet || (game && !game->is_waiting));
        const node::Timer timer{"posting", posting.ref};
        if (!is_understood && run_timer(update, timer) < patience) {
            continue;
        }
        stop_timer(update, timer);
        if (is_bet && (!game || game->is_waiting)) {
            posting.kind = "void";
        } else if (is_bet && !takes_bets(update, game->id)) {
            ready.push_back(ruling("close", posting.subject));
        }
        ready.push_back(std::move(posting));
    }
    return ready;
}

// A game that is not known here may be in the mail too.
std::vector<Posting> settlements(WriteTransaction& update) {
    std::vector<Posting> due;
    for (const auto& subject : unsettled_pools(update)) {
        const auto id = GameId::parse(subject);
        const auto game = id ? update.summary(*id) : std::nullopt;
        const node::Timer unknown{"pool", subject};
        if (game) {
            stop_timer(update, unknown);
        }
        if (game && is_past_changing(update, *id)) {
            const bool is_unplayed =
                !game->seats.empty() && !update.game(*id).value().have_both_moved();
            const auto verdict = is_unplayed ? std::nullopt : game->end->verdict();
            due.push_back(ruling("settle", subject, std::string{verdict.value_or("-")}));
        } else if (id && !game && run_timer(update, unknown) >= patience) {
            due.push_back(ruling("settle", subject));
            stop_timer(update, unknown);
        }
    }
    return due;
}

}  // namespace

Byline owner_here(const ReadTransaction& state, const Player& player) {
    return {player, state.address(), state.now};
}

std::optional<Refusal> refusal_to_pay(const ReadTransaction& state, const Player& player,
                                      Amount price) {
    const Amount balance = balance_of(state.store.database, wallet_of(owner_here(state, player)));
    if (balance >= price) {
        return std::nullopt;
    }
    return Refusal{{"credits.too_few", Obstacle::Rule}, {{"price", price}, {"balance", balance}}};
}

std::string post_own(WriteTransaction& update, const Posting& posting) {
    post_entry(update, own_entry(posting, order_after(last_unbooked(update), update.now)));
    std::string ref = update.store.events.id_at(update.store.events.last()).text();
    if (update.is_sole_signer()) {
        book_what_is_due(update);
    }
    return ref;
}

bool takes_bets(const ReadTransaction& state, GameId game) {
    const auto found = state.is_local(game) ? std::nullopt : state.summary(game);
    return found && !found->end && !found->is_waiting && found->plies < plies_of_betting;
}

void book(WriteTransaction& update, std::vector<Posting> postings) {
    std::set<std::string> refs;
    std::erase_if(postings, [&](const Posting& each) {
        return !refs.insert(each.ref).second ||
               update.store.database
                   .query("SELECT 1 FROM credit_postings WHERE ref = ? AND place < ?", each.ref,
                          Placed::first_unbooked)
                   .next();
    });
    for (std::span<const Posting> rest{postings}; !rest.empty();) {
        const auto count = std::min(rest.size(), postings_in_a_ledger);
        post(update, ledger_entry(rest.first(count), order_after(last_ledger(update), update.now)));
        rest = rest.subspan(count);
    }
    update.settle();
}

void book_what_is_due(WriteTransaction& update) {
    update.settle();
    book(update, ready_to_book(update));
    book(update, settlements(update));
}

Posting ruling(const std::string& kind, const std::string& subject, std::string detail) {
    return {
        .kind = kind, .ref = kind + ':' + subject, .subject = subject, .detail = std::move(detail)};
}

}  // namespace chesshive::modes::credits
