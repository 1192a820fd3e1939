// The arbiter's part in tournaments: it signs the field, cancels, and pays the prizes.
#include <fmt/core.h>

#include "modes/credits/bank.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/tournaments/tournaments.hpp"
#include "node/mail/post.hpp"
#include "node/sync/catching_up.hpp"
#include "node/sync/repair.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::tournaments {
namespace {

using credits::Posting;

// For which one with too few entrants waits, while a member's entries may be held up.
constexpr std::chrono::days wait_for_members{7};

node::Timer start_timer(const std::string& id) {
    return {"tournament start", id};
}
node::Timer few_timer(const std::string& id) {
    return {"tournament with too few", id};
}

hive::Entry arbiters_entry(const std::string& type, const std::string& id, const std::string& value,
                           const std::vector<Byline>& people = {}) {
    std::vector<std::string> texts;
    std::ranges::transform(people, std::back_inserter(texts),
                           [](const Byline& each) { return word_for(each); });
    return {.mode = std::string{mode},
            .type = type,
            .topic = id,
            .value = value,
            .text = join(texts, " ")};
}

void stop_timers(WriteTransaction& update, const std::string& id) {
    stop_timer(update, start_timer(id));
    stop_timer(update, few_timer(id));
}

// While credits are off these wait in the books, so that no fee or prize is lost.
void pass_to_the_bank(WriteTransaction& update, std::vector<Posting> postings) {
    if (update.settings.knows(credits::mode)) {
        credits::book(update, std::move(postings));
    }
}

std::vector<credits::Stake> fees_of(WriteTransaction& update, const Tournament& tournament) {
    if (!update.is_on(credits::mode)) {
        return {};
    }
    credits::book_what_is_due(update);
    return credits::stakes_in(update.store.database, tournament.id());
}

std::vector<Byline> choose_field(const ReadTransaction& state, const Tournament& tournament,
                                 const std::vector<credits::Stake>& fees) {
    std::set<std::string> paid;
    for (const auto& [owner, verdict, amount] : fees) {
        if (amount >= tournament.fee) {
            paid.insert(credits::wallet_of(owner));
        }
    }
    auto field = entrants_of(state, tournament.id(), INT32_MAX);
    if (tournament.fee > 0 && state.is_on(credits::mode)) {
        std::erase_if(field,
                      [&](const Byline& each) { return !paid.contains(credits::wallet_of(each)); });
    }
    field.resize(std::min(field.size(), tournament.most_entrants()));
    std::ranges::stable_sort(field, std::greater{}, [&](const Byline& each) {
        return duels::rating_of(state, each.key()).value_or(duels::Rating{}).rating;
    });
    return field;
}

// Its id follows from the last one's, so an arbiter that has restored a backup makes no second.
void schedule_the_next(WriteTransaction& update, Schedule next) {
    next.terms.tournament = id_from(next.id());
    if (next.repeats.count() > 0 && !find_tournament(update, next.id())) {
        next.starts += next.repeats * ((agreed_time(update) - next.starts) / next.repeats + 1);
        schedule(update, next);
    }
}

bool lacks_entries(WriteTransaction& update, const Tournament& tournament) {
    const auto reports = reports_since(update, update.now - std::chrono::days{1});
    return waits_for_entries(update, mode, reports) ||
           (tournament.fee > 0 && waits_for_entries(update, credits::mode, reports));
}

void begin(WriteTransaction& update, const Tournament& tournament) {
    const std::string& id = tournament.id();
    const auto fees = fees_of(update, tournament);
    const auto field = choose_field(update, tournament, fees);
    const bool are_all_heard = std::ssize(reports_since(update, tournament.starts)) + 1 >=
                               update.charter()->members_with_keys();
    if (field.size() < 2 && !are_all_heard && run_timer(update, few_timer(id)) < wait_for_members) {
        return;
    }
    stop_timers(update, id);
    schedule_the_next(update, tournament);
    if (field.size() < 2) {
        return cancel(update, tournament, "few");
    }
    post(update, arbiters_entry("field", id, word_for(update.now), field));
    std::set<std::string> playing;
    std::ranges::transform(field, std::inserter(playing, playing.end()), credits::wallet_of);
    std::vector<Posting> postings;
    for (const auto& [owner, verdict, amount] : fees) {
        if (!playing.contains(credits::wallet_of(owner))) {
            postings.push_back(
                {"leave", fmt::format("leave:{}:{}", id, digest_of(credits::wallet_of(owner))),
                 owner, 0, id});
        }
    }
    postings.push_back(credits::ruling("close", id));
    pass_to_the_bank(update, std::move(postings));
}

void finish(WriteTransaction& update, const Tournament& tournament) {
    const std::string& id = tournament.id();
    const auto winners = prize_winners(tournament);
    if (winners.empty()) {
        return cancel(update, tournament, "unplayed");
    }
    std::vector<Posting> postings;
    for (std::size_t place = 0; place < winners.size(); ++place) {
        postings.push_back({"place", fmt::format("place:{}:{}", id, place + 1),
                            tournament.field.at(winners[place]),
                            prize_shares(tournament.field.size()).at(place), id});
    }
    postings.emplace_back(credits::ruling("prize", id)).amount = tournament.prize;
    post(update, arbiters_entry("finish", id, ""));
    pass_to_the_bank(update, std::move(postings));
}

}  // namespace

void schedule(WriteTransaction& update, const Schedule& made) {
    post(update, made.entry());
    has_come(update, start_timer(made.id()), made.starts);
}

void cancel(WriteTransaction& update, const Tournament& tournament, const std::string& why) {
    std::vector<duels::Duel> unsealed;
    for (const auto& pairing : tournament.bracket.games()) {
        if (auto duel = duels::find_duel(update, pairing.game); duel && !duel->line.final) {
            unsealed.push_back(*std::move(duel));
        }
    }
    // Once there is a field, every release heeds the word `sysop` alone.
    auto entry = arbiters_entry("cancel", tournament.id(), why == "few" ? why : "sysop");
    entry.text = why == "unplayed" ? why : "";
    post(update, entry);
    stop_timers(update, tournament.id());
    for (const auto& duel : unsealed) {
        seal(update, duel, duel.line.end.value_or(hive::Ending{chess::Status::Abandoned}));
    }
    pass_to_the_bank(update, {credits::ruling("settle", tournament.id())});
}

// Begins those whose time has come, and closes those whose games are all sealed.
void Tournaments::post_what_is_due(WriteTransaction& update) const {
    if (!update.is_on(duels::mode)) {
        return;
    }
    update.settle();
    for (const auto& id : current_tournaments(update)) {
        const Tournament tournament = find_tournament(update, id).value();
        const auto is_sealed = [&](const Pairing& each) {
            return update.summary(each.game).value().final;
        };
        if (tournament.is_open() && has_come(update, start_timer(id), tournament.starts) &&
            !lacks_entries(update, tournament)) {
            begin(update, tournament);
        } else if (tournament.bracket.is_over &&
                   std::ranges::all_of(tournament.bracket.games(), is_sealed)) {
            finish(update, tournament);
        }
        update.settle();
    }
}

}  // namespace chesshive::modes::tournaments
