// LIVE, and what CHALLENGE, ACCEPT, DECLINE, REMATCH and SAY do in a live game.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/opponents.hpp"
#include "modes/duels/blocks.hpp"
#include "modes/duels/challenge_request.hpp"
#include "modes/live/callers.hpp"
#include "modes/live/clock.hpp"
#include "modes/live/live.hpp"
#include "modes/live/talk.hpp"

namespace chesshive::modes::live {
namespace {

using commands::Fields;
using commands::Sentence;

constexpr Reason no_live_challenge{"live.no_challenge", Obstacle::Overtaken};

bool is_on_now(const ReadTransaction& state, const Player& player) {
    return std::ranges::any_of(callers_on_now(state), [&](const OnNow& each) {
        return each.player.key() == player.key();
    });
}

// A word of a name is enough for somebody who is on now.
Result<Player, Refusal> find_caller(const ReadTransaction& state, const Player& challenger,
                                    const std::string& typed) {
    const Player named = identify(state, named_here(state, typed));
    if (named.name.empty()) {
        return Refusal{{"live.whom"}};
    }
    auto fitting = callers_on_now(state);
    std::erase_if(fitting, [&](const OnNow& each) {
        const std::string shown = state.masks().name_of(each.player);
        return each.player.key() == challenger.key() ||
               !(equal_ignoring_case(shown, typed) || commands::has_word(shown, typed));
    });
    if (is_on_now(state, named) || fitting.empty()) {
        return named;
    }
    if (fitting.size() > 1) {
        return Refusal{{"live.several"}, {{"name", typed}}};
    }
    return fitting.front().player;
}

// Nobody has two in play at once.
std::optional<Refusal> refusal_to_meet(const ReadTransaction& state, const LiveGame& game,
                                       Color own_side) {
    for (const auto side : {own_side, opposite(own_side)}) {
        const auto other = most_pressing_for(state, identify(state, game.seat(side).player));
        if (other && other->is_in_play()) {
            return Refusal{{side == own_side ? "live.playing" : "live.busy", Obstacle::Rule},
                           {{"game", other->id}, {"opponent", game.seat(side).player}}};
        }
    }
    return std::nullopt;
}

// Every other challenge that either player has is called off.
Outcome begin_game(WriteTransaction& update, LiveGame game) {
    const Color side = opposite(game.challenger);
    if (auto refusal = refusal_to_meet(update, game, side)) {
        return *std::move(refusal);
    }
    beat(update);
    for (auto& seat : game.seats) {
        const Player player = identify(update, seat.player);
        seat.rating = club_rating(update, player);
        for (auto& other : unended_games_of(update, player)) {
            other.call_off("overtaken", update.instant);
            save(update, other);
        }
    }
    game.has_begun = true;
    game.since = update.instant;
    note_presence(update, game, side);
    save(update, game);
    return Success{"live.begun", facts_of(game, side)};
}

// A new one takes the place of the challenger's last. To make the same one again changes nothing,
// and one that meets the opponent's own accepts that.
Outcome challenge(WriteTransaction& update, LiveGame game, bool minds_the_colour) {
    const Color side = game.challenger;
    const Player player = game.seat(side).player;
    const Player opponent = game.seat(opposite(side)).player;
    if (opponent.key() == player.key()) {
        return Refusal{{"live.oneself"}};
    }
    if (duels::is_blocked_by(update, opponent, player) || is_banned(update, opponent)) {
        return Refusal{{"live.blocked", Obstacle::Rule}, {{"opponent", opponent}}};
    }
    if (auto refusal = refusal_to_meet(update, game, side)) {
        return *std::move(refusal);
    }
    for (auto& other : unended_games_of(update, player)) {
        const Color own = other.side_of(update, player).value();
        const bool is_the_same = other.side_of(update, opponent) && other.clock == game.clock &&
                                 other.is_rated == game.is_rated &&
                                 (own == side || !minds_the_colour);
        if (is_the_same && own != other.challenger) {
            return begin_game(update, other);
        }
        if (is_the_same) {
            game = other;
        } else if (own == other.challenger) {
            other.call_off("withdrawn", update.instant);
            save(update, other);
        }
    }
    for (auto& seat : game.seats) {
        seat.left = game.clock.base;
        seat.rating = club_rating(update, identify(update, seat.player));
    }
    game.seat(game.challenger).way = update.way;
    game.since = update.instant;
    save(update, game);
    auto facts = facts_of(game, game.challenger);
    facts.push_back({"is_on_now", is_on_now(update, opponent)});
    return Success{"live.issued", std::move(facts)};
}

void show_a_begun_game(commands::Reply& reply, const Outcome& outcome) {
    if (outcome && outcome->name == "live.begun") {
        reply.show_after_act(fact_of<GameId>(outcome->facts, "game_id").value());
    }
}

std::optional<TimeControl> clock_among(std::vector<std::string_view>& said) {
    const auto parse = [](std::string_view word) {
        return TimeControl::parse(cut(word, ',').first);
    };
    const auto found =
        std::ranges::find_if(said, [&](auto word) { return parse(word).has_value(); });
    if (found == said.end()) {
        return std::nullopt;
    }
    const auto clock = parse(*found);
    said.erase(found);
    return clock;
}

struct IssueLive {
    static constexpr auto proof = commands::Proof::Always;

    // "Bob 3+2", "Bob Smith 5+0 as black, casual"
    static std::optional<IssueLive> read(Sentence sentence) {
        auto said = words(sentence.arguments);
        const auto clock = clock_among(said);
        const auto request = duels::read_challenge(join({said.begin(), said.end()}, " "));
        return clock && request ? std::optional{IssueLive{*request, *clock}} : std::nullopt;
    }

    static IssueLive from(const Fields& fields) {
        if (!fields.optional_text("days").empty()) {
            throw commands::BadField{"days", "left out, where there is a clock"};
        }
        return {duels::challenge_from(fields),
                fields.parsed("clock", TimeControl::parse, time_control_form)};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (auto refusal = refusal_to_visit(update, actor.player)) {
            return *std::move(refusal);
        }
        const auto opponent = find_caller(update, actor.player, request.opponent);
        if (!opponent) {
            return opponent.error();
        }
        const Color by_lot = update.random() % 2 == 0 ? Color::White : Color::Black;
        LiveGame game{.challenger = request.side.value_or(by_lot),
                      .is_rated = request.terms.is_rated,
                      .clock = clock};
        game.seat(game.challenger).player = actor.player;
        game.seat(opposite(game.challenger)).player = *opponent;
        return challenge(update, std::move(game), request.side.has_value());
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        show_a_begun_game(reply, outcome);
    }

    duels::ChallengeRequest request;
    TimeControl clock;
};

// A base for the acts of a game's own players.
template <class Typed>
struct ByAPlayer : commands::OnGame<Typed> {
    static constexpr auto proof = commands::Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (auto refusal = refusal_to_visit(update, actor.player)) {
            return *std::move(refusal);
        }
        if (const auto found = find_game(update, this->id); !found) {
            return found.error();
        }
        auto game = find_live_game(update, *this->id).value();
        const auto side = game.side_of(update, actor.player);
        return side ? static_cast<const Typed&>(*this).act(update, std::move(game), *side)
                    : Refusal{not_a_player};
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        show_a_begun_game(reply, outcome);
    }
};

struct AcceptLive : ByAPlayer<AcceptLive> {
    // To accept twice, as from two tabs, is to accept once.
    static Outcome act(WriteTransaction& update, LiveGame game, Color side) {
        if (game.end || side == game.challenger) {
            return Refusal{no_live_challenge, facts_of(game, side)};
        }
        return game.has_begun ? Success{"live.begun", facts_of(game, side)}
                              : begin_game(update, std::move(game));
    }
};

struct DeclineLive : ByAPlayer<DeclineLive> {
    static Outcome act(WriteTransaction& update, LiveGame game, Color side) {
        const bool is_of_a_draw = game.draw_offer == opposite(side);
        if (is_of_a_draw) {
            game.draw_offer.reset();
        } else if (game.is_waiting() && side != game.challenger) {
            game.call_off("declined", update.instant);
        } else {
            return Refusal{no_live_challenge, facts_of(game, side)};
        }
        save(update, game);
        return Success{is_of_a_draw ? "live.draw_declined" : "live.declined", facts_of(game, side)};
    }
};

struct RematchLive : ByAPlayer<RematchLive> {
    static Outcome act(WriteTransaction& update, const LiveGame& last, Color side) {
        LiveGame game{.challenger = opposite(side), .is_rated = last.is_rated, .clock = last.clock};
        for (const auto each : {Color::White, Color::Black}) {
            game.seat(each).player = identify(update, last.seat(opposite(each)).player);
        }
        return challenge(update, std::move(game), true);
    }
};

struct SayLive : ByAPlayer<SayLive> {
    static std::optional<SayLive> read(Sentence sentence) {
        const auto game = sentence.take_game();
        return sentence.arguments.empty()
                   ? std::nullopt
                   : std::optional{SayLive{{{game}}, std::string{sentence.arguments}}};
    }

    static SayLive from(const Fields& fields) { return {{{fields.game()}}, fields.text("text")}; }

    Outcome act(WriteTransaction& update, const LiveGame& game, Color side) const {
        if (duels::is_blocked_by(update, identify(update, game.seat(opposite(side)).player),
                                 game.seat(side).player)) {
            return Refusal{{"live.blocked", Obstacle::Rule}, facts_of(game, side)};
        }
        return say(update, game, {side, text});
    }

    std::string text;
};

struct ShowLive {
    static std::optional<ShowLive> read(Sentence sentence) {
        const auto game = commands::take_game(sentence.arguments);
        return sentence.arguments.empty() ? std::optional{ShowLive{game}} : std::nullopt;
    }

    static ShowLive from(const Fields& fields) {
        return {fields.values.contains("game_id") ? fields.game() : std::nullopt};
    }

    commands::Report report(const commands::Reply& reply) const {
        if (!id) {
            return lobby_json(reply);
        }
        if (!find_live_game(reply.state, *id)) {
            return Refusal{{"live.no_such_game", Obstacle::Unknown}, {{"game", *id}}};
        }
        return table_json(reply.context_of(reply.state.game(*id).value()));
    }

    void tell(commands::Reply& reply) const {
        if (const auto found = report(reply); !found) {
            reply.tell(found.error());
        } else {
            id ? reply.show_board(*id) : reply.say_template("text/live.txt", *found);
        }
    }

    std::optional<GameId> id;
};

}  // namespace

void Live::add_verbs(commands::Verbs& verbs) const {
    const commands::Branch by_clock{
        [](Sentence sentence) {
            auto said = words(sentence.arguments);
            return clock_among(said).has_value();
        },
        [](const Fields& fields) { return !fields.optional_text("clock").empty(); }};
    const auto by_game = commands::Branch::by_series(LiveGame::letter);
    add_verb<IssueLive>(verbs, {.word = "CHALLENGE", .branch = by_clock});
    add_verb<AcceptLive>(verbs, {.word = "ACCEPT", .branch = by_game});
    add_verb<DeclineLive>(verbs, {.word = "DECLINE", .branch = by_game});
    add_verb<RematchLive>(verbs, {.word = "REMATCH", .branch = by_game});
    add_verb<SayLive>(verbs, {.word = "SAY", .branch = by_game});
    add_verb<ShowLive>(verbs, {.word = "LIVE",
                               .name = "live",
                               .operands = "[GAME]",
                               .summary = "Show who is on now and their live games, or one game",
                               .fields = {"game_id"}});
}

}  // namespace chesshive::modes::live
