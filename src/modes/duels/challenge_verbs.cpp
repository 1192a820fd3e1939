// CHALLENGE, ACCEPT, DECLINE and REMATCH.
#include <nlohmann/json.hpp>

#include "hive/score.hpp"
#include "modes/duels/answering.hpp"
#include "modes/duels/blocks.hpp"
#include "modes/duels/challenge_request.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/invitations.hpp"
#include "modes/duels/news.hpp"
#include "modes/duels/players.hpp"
#include "modes/duels/upkeep.hpp"
#include "node/games/entries.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr int challenges_per_day = 20;
// Past this many open ones, a person who has a duel or a challenge makes no more. So invented names
// cannot shut a newcomer out.
constexpr int challenges_per_node = 1'000;
// Of one challenge, at one node. Only the first can begin the game.
constexpr int acceptances_per_node = 10;

constexpr Reason at_the_limit{"duel.too_many", Obstacle::Limit};
constexpr Reason too_many_challenges{"duel.too_many_challenges", Obstacle::Limit};
constexpr Reason too_many_open{"duel.too_many_open", Obstacle::Limit};
constexpr Reason too_many_acceptances{"duel.too_many_acceptances", Obstacle::Limit};

constexpr Reason against_the_robot{"duel.robot"};
constexpr Reason is_masked{"duel.masked", Obstacle::Unknown};
constexpr Reason draw_by_its_name{"duel.say_draw"};
constexpr Reason no_challenge{"duel.no_challenge", Obstacle::Overtaken};

// A challenge to them, and a tournament's game, take up no room.
int count_duels_of(const ReadTransaction& state, const Player& player) {
    const auto accepted = challenges_accepted_by(state, player.key());
    std::set<GameId> games{accepted.begin(), accepted.end()};
    for (const auto game : state.store.games.unended_with_a_seat_for(player.key())) {
        const auto seats = state.summary(game).value().seats;
        const auto side = side_of(state, seats, player);
        if (side && seats.at(static_cast<int>(*side)).node != Address{} &&
            !tournament_of(state.store.database, game)) {
            games.insert(game);
        }
    }
    return static_cast<int>(games.size());
}

std::optional<Refusal> refusal_of_another_duel(const ReadTransaction& state, int count) {
    const int most = duels_at_once(state);
    return count >= most ? std::optional{Refusal{at_the_limit, {{"most", most}}}} : std::nullopt;
}

Outcome issue(WriteTransaction& update, const Actor& actor, Challenge challenge) {
    const auto& player = actor.player;
    const auto opponent = challenge.whom();
    if (opponent && identify(update, *opponent).key() == player.key()) {
        return Refusal{against_oneself};
    }
    if (opponent && (is_blocked_by(update, *opponent, player) || is_banned(update, *opponent))) {
        return Refusal{is_blocked, {{"opponent", *opponent}}};
    }
    const int count = count_duels_of(update, player);
    if (auto refusal = refusal_of_another_duel(update, count)) {
        return *std::move(refusal);
    }
    if (count > 0 && count_open_here(update) >= challenges_per_node) {
        return Refusal{too_many_open, {{"most", challenges_per_node}}};
    }
    if (entries_in_last_day(update, player, mode, "challenge") >= challenges_per_day) {
        return Refusal{too_many_challenges, {{"most", challenges_per_day}}};
    }
    challenge.challenger.player = player;
    post_entry(update, challenge.entry());
    const auto id = GameId::from_hash(update.store.events.id_at(update.store.events.last()));
    if (challenge.invitee) {
        post_invitation(update, id, player, *challenge.invitee);
    }
    time_until_lapse(update, id);
    const Duel duel = find_duel(update, id).value();
    tell_the_people_here(update, duel);
    return Success{"duel.issued", facts_of(duel, challenge.side)};
}

// With no game named, the only challenge that there is to this person.
Result<Duel, Refusal> find_challenge(const ReadTransaction& state, std::optional<GameId> id,
                                     const Player& player) {
    if (!id) {
        auto games = unended_duels_of(state, player);
        std::erase_if(games, [&](GameId game) {
            const Duel duel = settled_duel(state, game);
            return !duel.line.is_waiting ||
                   side_of(state, duel.line.seats, player) == duel.challenge->side;
        });
        id = games.size() == 1 ? std::optional{games.front()} : std::nullopt;
    }
    if (auto refusal = refusal_to_act(state, player)) {
        return *std::move(refusal);
    }
    const auto game = find_game(state, id);
    if (!game) {
        return game.error();
    }
    if (!game->is_waiting) {
        return Refusal{no_challenge, {{"game", game->id}}};
    }
    return settled_duel(state, game->id);
}

Outcome accept(WriteTransaction& update, const Actor& actor, Duel duel) {
    const auto& player = actor.player;
    const Color side = opposite(duel.challenge->side);
    if (auto refusal = refusal_to_accept(update, duel, player)) {
        return *std::move(refusal);
    }
    if (!has_accepted(update, duel, player)) {
        if (auto refusal = refusal_of_another_duel(update, count_duels_of(update, player))) {
            return *std::move(refusal);
        }
        if (std::ssize(acceptances_here(update, duel)) >= acceptances_per_node) {
            return Refusal{too_many_acceptances,
                           {{"game", duel.id}, {"most", acceptances_per_node}}};
        }
        duel = act(update, player, {duel.entry("accept", name_to_answer_by(duel, player))});
    }
    return Success{duel.line.is_waiting ? "duel.accepted" : "duel.begun", facts_of(duel, side)};
}

void show_if_begun(commands::Reply& reply, const Outcome& outcome) {
    if (outcome && outcome->name == "duel.begun") {
        reply.show_after_act(std::get<GameId>(outcome->facts.front().value));
    }
}

struct Issue : ChallengeRequest {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<Issue> read(commands::Sentence sentence) {
        const auto request = read_challenge(sentence.arguments);
        return request ? std::optional{Issue{*request}} : std::nullopt;
    }

    static Issue from(const commands::Fields& fields) { return {challenge_from(fields)}; }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (auto refusal = refusal_to_act(update, actor.player)) {
            return *std::move(refusal);
        }
        if (equal_ignoring_case(opponent, update.settings.robot)) {
            return Refusal{against_the_robot};
        }
        const Color by_lot = update.random() % 2 == 0 ? Color::White : Color::Black;
        Challenge challenge{{}, side.value_or(by_lot), terms};
        if (!opponent.empty()) {
            if (const Player named = named_here(update, opponent);
                update.masks().is_stand_in(named.name)) {
                return Refusal{is_masked, {{"opponent", named}}};
            }
            const auto found = find_opponent(update, actor.player, opponent, is_new);
            if (!found) {
                return found.error();
            }
            challenge.is_invitation = found->is_newcomer;
            if (found->is_newcomer) {
                challenge.invitee = found->player;
            } else {
                challenge.opponent = {own_spelling(update, found->player), found->player.address};
            }
        }
        return issue(update, actor, std::move(challenge));
    }
};

// The duel, if the player may answer an offer of a draw in it.
std::optional<Duel> with_an_offer(const ReadTransaction& state, std::optional<GameId> id,
                                  const Player& player) {
    const auto game = find_game_to_play_in(state, id, player);
    return game && game->kind->is_draw_offered_to(state, game->id, player)
               ? std::optional{settled_duel(state, game->id)}
               : std::nullopt;
}

struct Accept : commands::OnGame<Accept> {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<Accept> read(commands::Sentence sentence) {
        auto accept = OnGame::read(sentence);
        if (accept) {
            accept->answered = sentence.answered;
        }
        return accept;
    }

    // It accepts a draw only in answer to the board as it stands, since a late one may be for the
    // challenge.
    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (const auto offered = with_an_offer(update, id, actor.player)) {
            const bool is_meant = answered == store::Shown{offered->id, offered->line.length() + 1};
            return is_meant ? Duels{}.take_wish(update, update.game(offered->id).value(),
                                                actor.player, node::Wish::Draw)
                            : Refusal{draw_by_its_name, {{"game", offered->id}}};
        }
        auto duel = find_challenge(update, id, actor.player);
        return duel ? accept(update, actor, *std::move(duel)) : duel.error();
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        show_if_begun(reply, outcome);
    }

    std::optional<store::Shown> answered{};
};

struct Decline : commands::OnGame<Decline> {
    static constexpr auto proof = commands::Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto& player = actor.player;
        if (const auto offered = with_an_offer(update, id, player)) {
            const Color side = offered->to_move();
            const Duel after = act(update, player, {offered->entry("no_draw", side)});
            auto facts = facts_of(*offered, side);
            if (const Ply before = offered->line.length(); after.line.length() > before) {
                facts.push_back({"answer", score(after.line).at(before).numbered()});
            }
            return Success{"duel.draw_declined", std::move(facts)};
        }
        const auto duel = find_challenge(update, id, player);
        if (!duel) {
            return duel.error();
        }
        if (auto refusal = refusal_to_decline(update, *duel, player)) {
            return *std::move(refusal);
        }
        act(update, player, {entry_to_decline(update, *duel)});
        return Success{"duel.declined", facts_of(*duel, opposite(duel->challenge->side))};
    }
};

struct Rematch : commands::OnGame<Rematch> {
    static constexpr auto proof = commands::Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (auto refusal = refusal_to_act(update, actor.player)) {
            return *std::move(refusal);
        }
        const auto game = find_game(update, id);
        if (!game) {
            return game.error();
        }
        const auto side = side_of(update, game->seats, actor.player);
        if (auto refusal = refusal_of_rematch(update, *game, actor.player)) {
            return *std::move(refusal);
        }
        const auto rival = look_up(update, game->seat(opposite(*side)).player);
        const Terms old = find_duel(update, game->id).value().terms;
        const Terms terms = old.is_paired() ? Terms{} : old;
        // Whoever asks second accepts, and to ask twice is to ask once. A duel that began while
        // this one was played is another.
        for (const auto each : update.store.games.unended_with_a_seat_for(actor.player.key())) {
            Duel duel = settled_duel(update, each);
            if (duel.challenge && side_of(update, duel.line.seats, rival) == side &&
                duel.terms.text() == terms.text() &&
                (duel.line.is_waiting ||
                 std::max(duel.line.seats[0].time, duel.line.seats[1].time) >= game->ended_at)) {
                if (!duel.line.is_waiting) {
                    return Success{"duel.begun", facts_of(duel, opposite(*side))};
                }
                return duel.challenge->side == side
                           ? accept(update, actor, std::move(duel))
                           : Success{"duel.issued", facts_of(duel, opposite(*side))};
            }
        }
        return issue(update, actor, {{}, opposite(*side), terms, rival});
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        show_if_begun(reply, outcome);
    }
};

}  // namespace

void add_challenge_verbs(commands::Verbs& verbs) {
    add_verb<Issue>(
        verbs, {.word = "CHALLENGE",
                .name = "challenge",
                .operands = "[NAME[@ADDRESS]...]",
                .summary = "Challenge a person, anyone, or a bot",
                .fields = {"opponent"},
                .options = {{"color", "SIDE", "the player's: white, or black"},
                            {"days", "N", "for each move, from 1 to 14; 3 without it"},
                            {"casual", nullptr, "leave the ratings as they are"},
                            {"new", nullptr, "invite a newcomer whose name is like a player's"}}});
    using commands::Stage;
    add_verb<Accept>(verbs, {.word = "ACCEPT",
                             .name = "accept",
                             .operands = "GAME",
                             .summary = "Accept a challenge",
                             .fields = {"game_id"},
                             .stage = Stage::Waiting});
    add_verb<Decline>(verbs, {.word = "DECLINE",
                              .name = "decline",
                              .operands = "GAME",
                              .summary = "Decline a challenge, or a draw",
                              .fields = {"game_id"},
                              .stage = Stage::Waiting});
    add_verb<Rematch>(verbs, {.word = "REMATCH",
                              .name = "rematch",
                              .operands = "GAME",
                              .summary = "Ask for a duel again, with the other colour",
                              .fields = {"game_id"},
                              .stage = Stage::Ended});
}

}  // namespace chesshive::modes::duels
