#include "modes/tournaments/tournaments.hpp"

#include "modes/credits/bank.hpp"
#include "modes/duels/duel.hpp"
#include "node/games/entries.hpp"
#include "node/inbox.hpp"
#include "node/notifications.hpp"
#include "node/players/people.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes::tournaments {
namespace {

// A result that is undone takes with it the games that followed from it.
void pair_games(WriteTransaction& update, const Tournament& tournament) {
    auto& tables = update.store.database;
    const auto paired = duels::paired_in(tables, tournament.id());
    std::set<GameId> old{paired.begin(), paired.end()};
    for (const auto& [game, white, black, end, plies] : tournament.bracket.games()) {
        if (tournament.cancellation.empty() && old.erase(game) == 0) {
            duels::pair(tables, game, tournament.terms,
                        {tournament.field[white], tournament.field[black]});
            update.touch(game);
        }
    }
    for (const auto game : old) {
        duels::unpair(tables, game);
        update.touch(game);
    }
    // A game's page links to the next of its match.
    if (!old.empty() || duels::paired_in(tables, tournament.id()) != paired) {
        std::ranges::for_each(paired, [&](GameId game) { update.store.games.mark_stale(game); });
    }
}

std::optional<Success> news_for(const ReadTransaction& state, const Tournament& tournament,
                                const Byline& entrant) {
    Facts facts{{"tournament_id", tournament.id()}, {"name", tournament.title}};
    if (!tournament.cancellation.empty()) {
        facts.insert(facts.end(), {{"too_few", tournament.cancellation == "few"},
                                   {"is_unplayed", tournament.cancellation == "unplayed"},
                                   {"has_fee", tournament.fee > 0}});
        return Success{"tournament.cancelled", facts};
    }
    const auto seat = std::ranges::find(tournament.field, entrant.key(), &Byline::key);
    if (!tournament.field.empty() && seat == tournament.field.end()) {
        facts.push_back({"has_fee", tournament.fee > 0});
        return Success{"tournament.missed", facts};
    }
    if (!tournament.is_closed || !tournament.champion()) {
        const bool has_left = !is_entered(state, tournament.id(), entrant);
        return has_left ? std::optional{Success{"tournament.stayed", facts}} : std::nullopt;
    }
    const auto& placings = tournament.bracket.placings;
    const auto place =
        std::ranges::find(placings, seat - tournament.field.begin(), &Placing::seed) -
        placings.begin() + 1;
    const bool is_paid =
        state.is_on(credits::mode) && tournament.prize + tournament.fee > 0 &&
        std::ranges::count(prize_winners(tournament), seat - tournament.field.begin()) > 0;
    facts.insert(facts.end(), {{"champion", tournament.champion()->player},
                               {"place", std::int64_t{place}},
                               {"entrants", std::int64_t{std::ssize(placings)}},
                               {"has_prize", is_paid}});
    return Success{"tournament.finished", facts};
}

}  // namespace

std::string_view Tournaments::tables() const {
    static const std::string both = std::string{tournament_tables()}.append(entrant_tables());
    return both;
}

void Tournaments::index_entry(Database& tables, const StoredEntry& entry) const {
    tables.run("INSERT OR IGNORE INTO tournament_changes VALUES (?)", entry.topic);
    index_entrant(tables, entry);
}

void Tournaments::after_fold(WriteTransaction& update, std::span<const GameId> refolded) const {
    auto& tables = update.store.database;
    update_entrants(tables);
    if (!update.is_on(duels::mode)) {
        return;
    }
    const auto stored = tables.column<std::string>("DELETE FROM tournament_changes RETURNING id");
    std::set<std::string> changed{stored.begin(), stored.end()};
    for (const auto game : refolded) {
        if (auto id = game.is_hashed() ? duels::tournament_of(tables, game) : std::nullopt) {
            changed.insert(*std::move(id));
        }
    }
    for (const auto& id : changed) {
        if (const auto tournament = find_tournament(update, id)) {
            pair_games(update, *tournament);
            tables.run("REPLACE INTO tournaments VALUES (?, ?, ?, ?, ?)", id, tournament->title,
                       tournament->starts, tournament->is_closed,
                       word_for(tournament->champion().value_or(Byline{})));
            if (!tournament->is_closed) {
                update.store.notifications.open(id);
            }
            if (update.store.notifications.is_open(id)) {
                tables.run("INSERT OR IGNORE INTO tournament_news VALUES (?)", id);
            }
            update.store.entries.mark_stale(mode, id);
        }
    }
}

void withdraw(WriteTransaction& update, const Tournament& tournament, const Byline& entrant) {
    post_entry(update, {std::string{mode}, "leave", tournament.id(), entrant.player});
    if (tournament.fee > 0 && update.is_on(credits::mode)) {
        credits::post_own(update, {"leave", "", entrant, 0, tournament.id()});
    }
}

// Its page says when its date has passed.
void Tournaments::on_run(WriteTransaction& update) const {
    for (const auto& id : update.store.database.column<std::string>(
             "SELECT id FROM tournaments WHERE closed = 0 AND starts > ? AND starts <= ?",
             agreed_time(update), update.now)) {
        update.store.entries.mark_stale(mode, id);
    }
}

void Tournaments::after_ban(WriteTransaction& update) const {
    for (const auto& id : current_tournaments(update)) {
        const Tournament tournament = find_tournament(update, id).value();
        for (const auto& entrant : entrants_here(update, id)) {
            if (tournament.is_open() && is_banned(update, identify(update, entrant.player))) {
                withdraw(update, tournament, entrant);
            }
        }
    }
}

void Tournaments::as_arbiter(WriteTransaction& update,
                             std::span<const hive::Report> /*reports*/) const {
    post_what_is_due(update);
}

void Tournaments::add_to_inbox(const ReadTransaction& state, const Player& player,
                               node::Inbox& inbox) const {
    for (const auto& id : current_tournaments(state)) {
        const auto entrant = find_entrant(state, id, player);
        if (!entrant) {
            continue;
        }
        const Tournament tournament = find_tournament(state, id).value();
        const auto is_theirs = [&](Seed seed) {
            return tournament.field.at(seed).key() == entrant->key();
        };
        const bool has_a_prize = tournament.bracket.is_over && !tournament.is_paid &&
                                 state.is_on(credits::mode) &&
                                 tournament.prize + tournament.fee > 0 &&
                                 std::ranges::any_of(prize_winners(tournament), is_theirs);
        if (tournament.is_open() || has_a_prize) {
            inbox.pending.push_back(
                {.kind = has_a_prize ? "prize" : "entry",
                 .facts = {{"name", tournament.title}, {"starts", tournament.starts}},
                 .page = "tournaments/" + id + ".html"});
        }
    }
}

// Each entrant here is told once how it has ended for them. Their games have mail of their own.
void Tournaments::before_mail(WriteTransaction& update) const {
    for (const auto& id :
         update.store.database.column<std::string>("DELETE FROM tournament_news RETURNING id")) {
        const Tournament tournament = find_tournament(update, id).value();
        auto people = tournament.field;
        std::ranges::copy(entrants_here(update, id), std::back_inserter(people));
        std::map<std::string, std::vector<node::Notification>> by_person;
        for (const auto& entrant : people) {
            if (auto news = entrant.node == update.address() ? news_for(update, tournament, entrant)
                                                             : std::nullopt) {
                by_person[update.person_of(entrant)].push_back(
                    {node::Urgency::Personal, *std::move(news)});
            }
        }
        for (const auto& entrant : people) {
            if (const auto news = by_person.extract(update.person_of(entrant))) {
                notify_of_state(update, entrant.player, id, news.mapped());
            }
        }
        if (tournament.is_closed && (tournament.champion() || !tournament.cancellation.empty())) {
            update.store.notifications.close(id);
        }
    }
}

}  // namespace chesshive::modes::tournaments

namespace chesshive::modes {

void add_tournaments(node::Modes& all) {
    all.push_back(std::make_shared<tournaments::Tournaments>());
}

}  // namespace chesshive::modes
