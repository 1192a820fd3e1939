#include "modes/duels/news.hpp"

#include "hive/score.hpp"
#include "modes/duels/acts.hpp"
#include "modes/duels/blocks.hpp"
#include "modes/duels/clock.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/invitations.hpp"
#include "modes/duels/result.hpp"
#include "modes/duels/rights.hpp"
#include "modes/duels/upkeep.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::duels {
namespace {

using node::Notification;

// Its token changes when it is news again.
Notification news_of(const Duel& duel, Color side, std::string token, std::string_view phrase,
                     const Facts& more = {}) {
    auto facts = facts_of(duel, side);
    facts.insert(facts.end(), more.begin(), more.end());
    return {node::Urgency::Personal,
            {phrase, std::move(facts)},
            duel.closing.empty() ? std::optional{duel.id} : std::nullopt,
            std::move(token)};
}

std::vector<Notification> news_in_play(const ReadTransaction& state, const Duel& duel, Color side) {
    const Ply length = duel.line.length();
    const Ply theirs = duel.to_move() == side ? length : length - 1;
    std::vector news{news_of(duel, side, "begun", "duel.begun",
                             {{"tournament", state.title_of(duel.terms.tournament)}})};
    const auto plies = score(duel.line);
    if (theirs > 0) {
        Facts moves{{"move", plies[theirs - 1].numbered()}};
        if (theirs < length) {
            moves.push_back({"answer", plies.back().numbered()});
        }
        news.push_back(news_of(duel, side, std::to_string(theirs) + plies[theirs - 1].uci,
                               "duel.moved", moves));
    }
    for (const Ply fork : Acts{state.store.database, duel.id}.forks_from(state.address())) {
        if (fork < length && (fork % 2 == 0) == (side == Color::White)) {
            const auto standing = plies.at(fork).numbered();
            news.push_back(news_of(duel, side, "twice" + standing, "duel.moved_twice",
                                   {{"standing", standing}}));
        }
    }
    if (const auto ply = duel.offer_of(opposite(side))) {
        news.push_back(news_of(duel, side, "draw" + std::to_string(*ply), "duel.offered",
                               {{"offers_a_draw", true}}));
    }
    if (duel.was_offer_declined(side)) {
        news.push_back(news_of(duel, side, "declined" + std::to_string(*duel.declines.rbegin()),
                               "duel.offer_declined"));
    }
    if (const auto clock = TurnClock::of(state, duel.id);
        clock && clock->is_low() && duel.to_move() == side) {
        news.push_back(news_of(duel, side, "low" + duel.digest, "duel.reminder",
                               {{"deadline", clock->deadline(state)}}));
        news.back().urgency = node::Urgency::Warning;
    }
    if (duel.time_given.count() > 0 && duel.to_move() == side) {
        const std::string given = pace_of({duel.time_given});
        news.push_back(news_of(duel, side, given + duel.digest, "duel.given", {{"given", given}}));
    }
    return news;
}

// A flag that the arbiter seals otherwise is news again.
std::string token_of(const hive::Ending& end) {
    const bool is_drawn_flag = end.status == chess::Status::Timeout && !end.winner;
    return std::string{name(end.status)} + (is_drawn_flag ? " drawn" : "");
}

// All that holds for a person now.
std::vector<Notification> news_for(const ReadTransaction& state, const Duel& duel,
                                   const Player& player) {
    const auto side = side_in(state, duel, player);
    const bool is_accepted = has_accepted(state, duel, player);
    const bool is_blocked =
        duel.challenge && is_blocked_by(state, player, duel.challenge->challenger.player);
    if (!side) {
        if (is_accepted && !duel.line.is_waiting) {
            return {{node::Urgency::Personal,
                     {"duel.missed",
                      {{"game_id", duel.id}, {"opponent", duel.challenge->challenger.player}}},
                     std::nullopt,
                     "lost"}};
        }
        return {};
    }
    if (duel.line.is_waiting) {
        return side == duel.challenge->side || is_accepted || is_blocked
                   ? std::vector<Notification>{}
                   : std::vector{news_of(duel, *side, "asked", "duel.challenged",
                                         {{"is_rematch", is_a_rematch(state, duel, player)}})};
    }
    if (!duel.line.end) {
        return news_in_play(state, duel, *side);
    }
    if (duel.closing == crossed || (!duel.closing.empty() && is_blocked)) {
        return {};
    }
    if (!duel.closing.empty()) {
        return {news_of(duel, *side, "closed", "duel.closed",
                        {{"is_challenger", side == duel.challenge->side},
                         {"is_declined", duel.closing == "decline"},
                         {"is_withdrawn", duel.closing == "withdraw"},
                         {"has_lapsed", duel.closing == "lapse"}})};
    }
    const auto points = half_points_of(*side, *duel.line.end);
    return {news_of(duel, *side, token_of(*duel.line.end), "duel.ended",
                    {{"is_won", points == 2},
                     {"is_drawn", points == 1},
                     {"is_lost", points == 0},
                     {"is_unplayed", !duel.line.have_both_moved()},
                     {"how", hive::Phrase{"duel.by." + std::string{name(duel.line.end->status)}}},
                     {"may_rematch", points && !duel.terms.is_paired()}})};
}

// Somebody who is challenged is at no node yet. They are told by their own BBS's node, and by any
// other that they write to.
std::map<std::string, Player> people_here(const ReadTransaction& state, const Duel& duel) {
    std::map<std::string, Player> by_key;
    const auto add = [&](const Byline& byline, bool is_here) {
        const auto person = identify(state, byline.player);
        const bool is_reached = person.address == node::bbs_address(state.settings) ||
                                state.store.mail_users.find(person.key());
        if (!person.name.empty() && (is_here || (byline.node == Address{} && is_reached))) {
            by_key.emplace(person.key(), person);
        }
    };
    for (const auto& seat : duel.line.seats) {
        add(seat, seat.node == state.address());
    }
    if (const auto& challenge = duel.challenge;
        challenge && challenge->whom() && duel.digest.empty()) {
        add({*challenge->whom()},
            challenge->is_invitation && must_mail_invitation(state, *challenge));
    }
    for (const Act& each : acceptances_here(state, duel)) {
        add(each.byline, true);
    }
    return by_key;
}

}  // namespace

Facts facts_of(const Duel& duel, Color side) {
    const auto& challenge = duel.challenge;
    const bool is_inviting =
        challenge && challenge->invitee && challenge->side == side && duel.digest.empty();
    const auto& rival = is_inviting ? *challenge->invitee : duel.line.seat(opposite(side)).player;
    const std::int64_t hours = duel.terms.allowance.count();
    return {{"game_id", duel.id},
            {"color", side},
            {"opponent", rival},
            {"opponent_node", rival.name.empty() ? "" : rival.address.text()},
            {"rated", duel.terms.is_rated},
            {"move_hours", hours},
            {"pace", pace_of(duel.terms)},
            {"is_invitation", is_inviting},
            {"tournament_id", duel.terms.tournament}};
}

bool is_a_rematch(const ReadTransaction& state, const Duel& duel, const Player& player) {
    constexpr std::chrono::days longest_gap{14};
    const auto& challenge = *duel.challenge;
    return std::ranges::any_of(Duels{}.lately_ended_for(state, player), [&](GameId id) {
        const auto game = state.summary(id).value();
        return game.seats.at(static_cast<int>(opposite(challenge.side))).key() ==
                   challenge.challenger.key() &&
               game.ended_at <= challenge.challenger.time &&
               challenge.challenger.time - *game.ended_at < longest_gap;
    });
}

void tell_the_people_here(WriteTransaction& update, const Duel& duel) {
    for (const auto& [key, player] : people_here(update, duel)) {
        auto news = news_for(update, duel, player);
        if (!news.empty() && duel.digest.empty() && is_a_stranger(update, player)) {
            const bool is_first =
                duel.line.is_waiting && is_their_first_challenge(update, player, duel.id);
            news.front().urgency = is_first ? node::Urgency::Personal : node::Urgency::News;
            news.front().what.facts.push_back({"is_stranger", true});
        }
        notify_of_state(update, player, duel.id.text(), news);
    }
}

void count_as_told(WriteTransaction& update, const Duel& duel, const Player& player) {
    for (const auto& each :
         update.store.notifications.due(identify(update, player), store::Channel::Inbox)) {
        if (each.subject == duel.id.text()) {
            update.store.notifications.mark_shown(each, store::Channel::Answer);
        }
    }
}

void tell_if_annulled(WriteTransaction& update, GameId game) {
    const auto has_a_verdict = [](const StoredEntry& entry) {
        const auto result = SealedResult::read(entry);
        return result && result->line.end->verdict();
    };
    if (update.store.notifications.is_open(game.text()) ||
        std::ranges::none_of(update.store.entries.arbiters_on(mode, game.text()), has_a_verdict)) {
        return;
    }
    const Duel duel = find_duel(update, game).value();
    for (const Color side : {Color::White, Color::Black}) {
        if (const auto& seat = duel.line.seat(side); seat.node == update.address()) {
            notify(update, seat.player, "annulled " + game.text(),
                   news_of(duel, side, "", "duel.annulled"));
        }
    }
}

void Duels::before_mail(WriteTransaction& update) const {
    for (const auto game : take_changes(update)) {
        const auto duel = find_duel(update, game);
        if (duel) {
            tell_the_people_here(update, *duel);
        }
        if (!duel || duel->line.final) {
            update.store.notifications.close(game.text());
        }
    }
}

}  // namespace chesshive::modes::duels
