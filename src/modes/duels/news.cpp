#include "modes/duels/news.hpp"

#include "hive/score.hpp"
#include "modes/duels/clock.hpp"
#include "modes/duels/result.hpp"
#include "modes/duels/upkeep.hpp"
#include "node/players/people.hpp"
#include "render/player_views.hpp"

namespace chesshive::modes::duels {
namespace {

using chess::Color;

constexpr std::string_view told_memo = "duel.told";

hive::Success success_of(std::string_view name, hive::Facts facts, const hive::Facts& more = {}) {
    facts.insert(facts.end(), more.begin(), more.end());
    return {name, std::move(facts)};
}

std::vector<News> news_in_play(const node::ReadTransaction& state, const Duel& duel, Color side) {
    const auto facts = facts_of(duel, side);
    const hive::Ply length = duel.line.length();
    const hive::Ply theirs = duel.to_move() == side ? length : length - 1;
    std::vector<News> news{{"begun", success_of("duel.begun", facts)}};
    if (theirs > 0) {
        const auto plies = score(duel.line);
        hive::Facts moves{{"move", plies[theirs - 1].numbered()}};
        if (theirs < length) {
            moves.push_back({"answer", plies.back().numbered()});
        }
        news.push_back({std::to_string(theirs) + plies[theirs - 1].uci,
                        success_of("duel.moved", facts, moves)});
    }
    if (const auto ply = duel.offer_of(opposite(side))) {
        news.push_back({"draw" + std::to_string(*ply), success_of("duel.offered", facts), true});
    }
    if (const auto clock = TurnClock::of(state, duel.id);
        clock && clock->is_low() && duel.to_move() == side) {
        news.push_back({"low" + duel.digest,
                        success_of("duel.reminder", facts, {{"deadline", clock->deadline(state)}}),
                        true});
    }
    return news;
}

// Somebody who is challenged is at no node yet. They are told by their own BBS's node, and by any
// other that they write to.
std::vector<hive::Player> people_here(const node::ReadTransaction& state, const Duel& duel) {
    std::map<std::string, hive::Player> by_key;
    const auto add = [&](const hive::Byline& byline, bool is_here) {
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
    for (const Act& each : acceptances_here(state, duel)) {
        add(each.byline, true);
    }
    std::vector<hive::Player> people;
    people.reserve(by_key.size());
    for (auto& each : by_key) {
        people.push_back(std::move(each.second));
    }
    return people;
}

// Returns what each person had not been told. The memo has a word for each person and token.
std::vector<std::vector<hive::Success>> tell(node::WriteTransaction& update, const Duel& duel,
                                             const std::vector<hive::Player>& people) {
    const std::string text = update.store.memos.get(told_memo, duel.id.text()).value_or("");
    std::map<std::string, std::vector<std::string>> tokens;
    for (const auto word : words(text)) {
        const auto [person, token] = cut(word, ':');
        tokens[std::string{person}].emplace_back(token);
    }
    std::vector<std::vector<hive::Success>> untold;
    for (const auto& player : people) {
        auto& told = tokens[render::page_of(player.key())];
        const auto before = std::exchange(told, {});
        auto& successes = untold.emplace_back();
        for (auto& [token, success, is_standing] : news_for(update, duel, player)) {
            told.push_back(token);
            if (std::ranges::count(before, token) == 0) {
                successes.push_back(std::move(success));
            }
        }
    }
    std::vector<std::string> after;
    for (const auto& [person, told] : tokens) {
        for (const auto& token : told) {
            after.push_back(join({person, token}, ":"));
        }
    }
    if (!people.empty()) {
        update.store.memos.set(told_memo, duel.id.text(), join(after, " "));
    }
    return untold;
}

}  // namespace

hive::Facts facts_of(const Duel& duel, Color side) {
    const auto& rival = duel.line.seat(opposite(side)).player;
    const std::int64_t hours = duel.terms.allowance.count();
    return {{"game_id", duel.id},
            {"color", side},
            {"opponent", rival.name},
            {"opponent_node", rival.name.empty() ? "" : rival.address.text()},
            {"rated", duel.terms.is_rated},
            {"move_hours", hours},
            {"pace", pace_of(duel.terms)},
            {"tournament_id", duel.terms.tournament}};
}

std::vector<News> news_for(const node::ReadTransaction& state, const Duel& duel,
                           const hive::Player& player) {
    const auto side = side_of(state, duel.line.seats, player);
    const bool is_accepted = has_accepted(state, duel, player);
    if (!side) {
        const bool is_lost = is_accepted && !duel.line.is_waiting;
        return is_lost ? std::vector<News>{{"lost", {"duel.missed", {{"game_id", duel.id}}}}}
                       : std::vector<News>{};
    }
    const auto facts = facts_of(duel, *side);
    if (duel.line.is_waiting) {
        return side == duel.challenge->side || is_accepted
                   ? std::vector<News>{}
                   : std::vector<News>{{"asked", success_of("duel.challenged", facts), true}};
    }
    if (!duel.line.end) {
        return news_in_play(state, duel, *side);
    }
    if (!duel.closing.empty()) {
        return {{"closed", success_of("duel.closed", facts,
                                      {{"is_declined", duel.closing == "decline"},
                                       {"is_withdrawn", duel.closing == "withdraw"},
                                       {"has_lapsed", duel.closing == "lapse"}})}};
    }
    const auto points = half_points_of(*side, *duel.line.end);
    return {{std::string{name(duel.line.end->status)},
             success_of("duel.ended", facts,
                        {{"is_won", points == 2},
                         {"is_drawn", points == 1},
                         {"is_lost", points == 0},
                         {"may_rematch", points && !duel.terms.is_paired()}})}};
}

bool is_being_told(const node::ReadTransaction& state, hive::GameId game) {
    return state.store.memos.get(told_memo, game.text()).has_value();
}

void count_as_told(node::WriteTransaction& update, const Duel& duel, const hive::Player& player) {
    tell(update, duel, {player});
}

std::vector<commands::Dispatch> take_news(node::WriteTransaction& update) {
    std::vector<commands::Dispatch> dispatches;
    for (const auto game : take_changes(update)) {
        const auto duel = find_duel(update, game);
        const auto people = duel ? people_here(update, *duel) : std::vector<hive::Player>{};
        auto untold =
            duel ? tell(update, *duel, people) : std::vector<std::vector<hive::Success>>{};
        for (std::size_t index = 0; index < people.size(); ++index) {
            const auto& player = people[index];
            const bool has_board =
                duel->closing.empty() && side_of(update, duel->line.seats, player);
            if (auto& successes = untold[index]; !successes.empty()) {
                dispatches.push_back(
                    {player, std::move(successes), has_board ? std::optional{game} : std::nullopt});
            }
        }
        if (!duel || duel->line.final) {
            update.store.memos.remove(told_memo, game.text());
        }
    }
    return dispatches;
}

}  // namespace chesshive::modes::duels
