#include "modes/vote/ballot.hpp"

#include <algorithm>
#include <map>

#include "engine/notation.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes {
namespace {

using Order = std::tuple<Time, Address, std::int64_t, hive::EventId>;

// Of the first vote for a move, even if it has been changed since.
Order proposal_of(const Database& tables, GameId game, const std::string& uci) {
    Order order;
    auto& [time, node, sequence, id] = order;
    tables
        .query(
            "SELECT time, node, sequence, id FROM ballots WHERE game = ? AND uci = ? "
            "ORDER BY time, node, sequence, id LIMIT 1",
            game, uci)
        .next(time, node, sequence, id);
    return order;
}

Byline first_voter_for(const Database& tables, GameId game, const std::string& uci) {
    return tables
        .first<Byline>(
            "SELECT name, address, node, time FROM ballots INDEXED BY standing_votes "
            "WHERE game = ? AND uci = ? AND stands ORDER BY time, node, sequence, id LIMIT 1",
            game, uci)
        .value_or(Byline{});
}

node::Timer ballot_timer(const node::Game& game) {
    node::Timer timer = turn_timer(game);
    timer.kind = "ballot";
    return timer;
}

}  // namespace

Duration vote_window(const ReadTransaction& state) {
    return std::chrono::hours{state.rules().mode_setting(vote_window_rule, 24)};
}

// `ballots` has the valid votes for the next ply of each game in play.
std::string_view ballot_tables() {
    return R"(
CREATE TABLE ballots (
    game INTEGER, uci TEXT, time INTEGER, node INTEGER, sequence INTEGER, id BLOB,
    person TEXT NOT NULL, name TEXT NOT NULL, address INTEGER NOT NULL, stands INTEGER NOT NULL,
    PRIMARY KEY (game, uci, time, node, sequence, id)) WITHOUT ROWID;
CREATE INDEX ballots_by_person ON ballots (game, person);
CREATE INDEX ballots_by_address ON ballots (game, address);
CREATE INDEX standing_votes ON ballots (game, uci) WHERE stands;
CREATE INDEX standing_votes_by_person ON ballots (game, person) WHERE stands;
CREATE TABLE choices (
    game INTEGER, uci TEXT, votes INTEGER NOT NULL, PRIMARY KEY (game, uci)) WITHOUT ROWID;
CREATE TRIGGER vote_counted AFTER INSERT ON ballots BEGIN
    INSERT INTO choices VALUES (new.game, new.uci, new.stands)
    ON CONFLICT DO UPDATE SET votes = votes + new.stands;
END;
CREATE TRIGGER vote_uncounted AFTER DELETE ON ballots BEGIN
    UPDATE choices SET votes = votes - old.stands WHERE game = old.game AND uci = old.uci;
    DELETE FROM choices WHERE game = old.game AND uci = old.uci AND
        NOT EXISTS (SELECT 1 FROM ballots WHERE game = old.game AND uci = old.uci);
END;
)";
}

void clear_ballot(Database& tables, GameId game) {
    tables.run("DELETE FROM ballots WHERE game = ?", game);
}

void count_votes(Database& tables, GameId game, const chess::Position& position,
                 const std::string& person, std::span<const CastVote> votes) {
    tables.run("DELETE FROM ballots INDEXED BY ballots_by_person WHERE game = ? AND person = ?",
               game, person);
    bool stands = true;
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile libstdc++'s reverse view.
    for (auto vote = votes.rbegin(); vote != votes.rend(); ++vote) {
        if (const auto move = from_uci(position, vote->uci)) {
            const auto& [player, node, time] = vote->byline;
            tables.run("INSERT INTO ballots VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game,
                       to_uci(*move), time, node, vote->sequence, vote->id, person, player.name,
                       player.address, std::exchange(stands, false));
        }
    }
}

Ballot read_ballot(const ReadTransaction& state, const node::Game& game) {
    const auto& tables = state.store.database;
    const auto position = game.replay().position();
    std::map<Order, Choice> proposed;
    auto rows = tables.query("SELECT uci, votes FROM choices WHERE game = ?", game.id);
    std::string uci;
    for (int votes = 0; rows.next(uci, votes);) {
        proposed.emplace(
            proposal_of(tables, game.id, uci),
            Choice{from_uci(position, uci).value(), votes, first_voter_for(tables, game.id, uci)});
    }
    Ballot ballot;
    if (!proposed.empty()) {
        const Time first = std::get<Time>(proposed.begin()->first);
        const auto sealed = state.store.entries.sealed_at(game.id);
        ballot.opened = sealed && first < *sealed + vote_window(state) ? *sealed : first;
    }
    for (const auto& [order, choice] : proposed) {
        if (choice.votes > 0) {
            ballot.choices.push_back(choice);
        }
    }
    std::ranges::stable_sort(ballot.choices, std::greater{}, &Choice::votes);
    return ballot;
}

node::Timer turn_timer(const node::Game& game) {
    return {"turn", std::string{game.id.series},
            game.id.text() + ' ' + std::to_string(game.length())};
}

void start_timers(WriteTransaction& update, const node::Game& game) {
    run_timer(update, turn_timer(game));
    if (update.store.database.query("SELECT 1 FROM choices WHERE game = ?", game.id).next()) {
        run_timer(update, ballot_timer(game));
    } else {
        stop_timer(update, ballot_timer(game));
    }
}

std::optional<Duration> time_left_to_vote(const ReadTransaction& state, const node::Game& game) {
    const auto turn = read_timer(state, turn_timer(game));
    const auto ballot = read_timer(state, ballot_timer(game));
    if (!turn || !ballot) {
        return std::nullopt;
    }
    const bool came_within_it = game.length() > 0 && *turn - *ballot < vote_window(state);
    return vote_window(state) - (came_within_it ? *turn : *ballot);
}

std::optional<chess::Move> choice_of(const ReadTransaction& state, const node::Game& game,
                                     const Player& player) {
    const auto uci = state.store.database.first<std::string>(
        "SELECT uci FROM ballots INDEXED BY standing_votes_by_person "
        "WHERE game = ? AND person = ? AND stands",
        game.id, player.key());
    return uci ? from_uci(game.replay().position(), *uci) : std::nullopt;
}

bool has_unproved_voters(const ReadTransaction& state, GameId game, Address address, int count) {
    auto rows = state.store.database.query(
        "SELECT name, address FROM ballots INDEXED BY ballots_by_address "
        "WHERE game = ?1 AND address BETWEEN ?2 AND ?2 + 65535 AND stands",
        game, address.boss());
    for (Player voter; count > 0 && rows.next(voter);) {
        count -= was_ever_proved(state, identify(state, voter)) ? 0 : 1;
    }
    return count == 0;
}

}  // namespace chesshive::modes
