#include "node/games/play.hpp"

#include "engine/notation.hpp"
#include "node/games/pace.hpp"
#include "node/local_time.hpp"

namespace chesshive::node {

namespace refusal = hive::refusal;

namespace {

Result<Game, Refusal> unless_local(Result<Game, Refusal> game) {
    if (game && game->kind->traits().is_local) {
        return Refusal{refusal::local_game, {{"game", game->id}}};
    }
    return game;
}

std::optional<Refusal> refusal_to_act_in(const ReadTransaction& state, GameId game,
                                         const Player& player) {
    return state.is_local(game) ? refusal_to_visit(state, player) : refusal_to_act(state, player);
}

bool lacks_proof(const ReadTransaction& state, const Game& game, const Actor& actor) {
    const auto has_stakes = [&](const Mode* mode) { return mode->has_stakes(state, game.id); };
    return !actor.is_proved && (game.kind->needs_proof(state, game, actor.player) ||
                                std::ranges::any_of(state.modes(), has_stakes));
}

enum class Reach { Hive, Local };

std::vector<GameId> with_a_seat_for(const ReadTransaction& state, const Player& player,
                                    Reach reach) {
    std::vector<GameId> games;
    for (const auto* const mode : state.modes()) {
        if (mode->kind() != nullptr && mode->is_local() == (reach == Reach::Local)) {
            std::ranges::copy(mode->kind()->in_play_for(state, player), std::back_inserter(games));
        }
    }
    return games;
}

}  // namespace

int moves_used(const ReadTransaction& state, const Player& player, Time start, Time end) {
    auto waits = state.store.lines.waits_ended(player.key(), start, end);
    std::erase_if(waits, [&](Duration waited) { return state.rules().is_free_after(waited); });
    return static_cast<int>(waits.size());
}

hive::Allowance allowance(const ReadTransaction& state, const Player& player) {
    const auto today = local_day(state.settings.timezone, state.now);
    int limit = state.rules().moves_per_day(static_cast<int>(state.active().size()));
    for (const auto* const mode : state.modes()) {
        limit += mode->extra_moves(state, player);
    }
    return {limit, moves_used(state, player, today.start, today.end), today.end};
}

// Somebody who gave a bare number is told of numbers alone.
Refusal about_game(const ReadTransaction& state, GameId game, Refusal refusal) {
    refusal.facts.push_back({"game", game});
    refusal.facts.push_back({"active", game.is_classic() ? state.active() : state.in_play()});
    return refusal;
}

Result<Game, Refusal> find_game(const ReadTransaction& state, std::optional<GameId> id) {
    if (!id) {
        return Refusal{refusal::which_game};
    }
    if (auto game = state.game(*id)) {
        return *std::move(game);
    }
    if (state.charter() == nullptr && !state.is_local(*id)) {
        return Refusal{refusal::not_a_member};
    }
    if (id->is_abbreviated()) {
        if (auto games = state.store.games.all(hive::GameRange::meant_by(*id)); games.size() > 1) {
            return Refusal{{"refusal.several_games"}, {{"game", *id}, {"games", games}}};
        }
    }
    const Kind* const kind = state.kind_of(*id);
    const bool is_closed = kind != nullptr && id->number >= 1 && *id < kind->lowest_open(state);
    return about_game(state, *id, {is_closed ? refusal::awaiting_result : refusal::no_such_game});
}

Result<Game, Refusal> find_shared_game(const ReadTransaction& state, std::optional<GameId> id) {
    return unless_local(find_game(state, id));
}

Result<Game, Refusal> find_game_to_play_in(const ReadTransaction& state, std::optional<GameId> id,
                                           const Player& player) {
    if (auto refusal = refusal_to_act_in(state, id.value_or(GameId{}), player)) {
        return *std::move(refusal);
    }
    auto game = find_game(state, id);
    if (game && game->end) {
        return about_game(state, game->id, {refusal::game_over});
    }
    return game;
}

Result<Game, Refusal> find_game_to_act_in(const ReadTransaction& state, std::optional<GameId> id,
                                          const Player& player) {
    return unless_local(find_game_to_play_in(state, id, player));
}

std::optional<Refusal> refusal_to_visit(const ReadTransaction& state, const Player& player) {
    if (player.name.empty()) {
        return Refusal{refusal::no_name};
    }
    return is_banned(state, player) ? std::optional{Refusal{refusal::banned}} : std::nullopt;
}

std::optional<Refusal> refusal_to_act(const ReadTransaction& state, const Player& player) {
    auto refusal = refusal_to_visit(state, player);
    return refusal || state.is_member() ? refusal : Refusal{refusal::not_a_member};
}

std::optional<Refusal> refusal_to_move(const ReadTransaction& state, const Game& game,
                                       const Player& player, const hive::Allowance& allowance) {
    auto refusal =
        game.end ? Refusal{refusal::game_over} : game.kind->refusal(state, game, player, allowance);
    for (const auto* const mode : state.modes()) {
        if (!game.kind->traits().is_local) {
            refusal = refusal ? refusal : mode->refusal_for_game(state, game.id);
            refusal = refusal ? refusal
                              : mode->refusal_for_side(state, game, player,
                                                       game.mover_of(game.length() + 1));
        }
    }
    return refusal ? std::optional{about_game(state, game.id, *std::move(refusal))} : std::nullopt;
}

std::optional<Refusal> refusal_of_turn(const ReadTransaction& state, const Game& game,
                                       const Player& player) {
    auto refusal = refusal_to_act_in(state, game.id, player);
    return refusal ? refusal : refusal_to_move(state, game, player, allowance(state, player));
}

std::vector<GameId> open_among(const ReadTransaction& state, std::vector<GameId> games,
                               const Player& player) {
    if (refusal_to_act(state, player)) {
        return {};
    }
    const auto left = allowance(state, player);
    std::erase_if(games, [&](GameId id) {
        return refusal_to_move(state, state.game(id).value(), player, left).has_value();
    });
    return furthest_first(state, std::move(games));
}

std::vector<GameId> in_play_for(const ReadTransaction& state, const Player& player) {
    auto games = with_a_seat_for(state, player, Reach::Hive);
    for (const GameId id : state.store.mail_users.watched(player)) {
        const auto game = state.summary(id);
        if (game && !game->end && !game->seats.empty() && std::ranges::count(games, id) == 0) {
            games.push_back(id);
        }
    }
    std::ranges::copy(state.in_play(), std::back_inserter(games));
    return games;
}

std::vector<GameId> games_for(const ReadTransaction& state, const Player& player) {
    const auto all = furthest_first(state, in_play_for(state, player));
    auto games = open_among(state, all, player);
    const auto open = games;
    std::ranges::copy_if(all, std::back_inserter(games),
                         [&](GameId id) { return std::ranges::count(open, id) == 0; });
    std::ranges::copy(with_a_seat_for(state, player, Reach::Local), std::back_inserter(games));
    return games;
}

// That the game has moved on is told before any other refusal, which may come of just that.
Outcome play_move(WriteTransaction& update, const Actor& actor, const Attempt& attempt) {
    const auto game = find_game_to_play_in(update, attempt.game, actor.player);
    if (!game) {
        return game.error();
    }
    const Ply ply = game->length() + 1;
    if (auto refusal =
            refusal_to_move(update, *game, actor.player, allowance(update, actor.player));
        refusal && attempt.ply.value_or(ply) == ply) {
        return *std::move(refusal);
    }
    const auto move = legal_move(*game, attempt.typed, attempt.ply);
    if (!move) {
        Refusal refusal = about_game(update, game->id, move.error());
        if (game->kind->traits().is_by_vote && attempt.ply.value_or(ply) < ply) {
            refusal.facts.push_back({"by_vote", true});
        }
        return refusal;
    }
    const std::string san = to_san(game->replay().position(), *move);
    Success success{
        game->kind->traits().is_by_vote ? "voted" : "played",
        {{"game", game->id}, {"ply", ply}, {"move", hive::numbered(game->nominal(ply), san)}}};
    const auto traits = game->kind->traits();
    const bool may_offer = traits.has_seats && (!traits.is_local || traits.is_live);
    if (attempt.offers_a_draw) {
        success.facts.push_back({may_offer ? "offers_a_draw" : "cannot_offer", true});
    }
    if (lacks_proof(update, *game, actor)) {
        return Refusal{unproved, success.facts};
    }
    if (attempt.offers_a_draw && may_offer) {
        auto offer = game->kind->take_wish(update, *game, actor.player, Wish::Draw);
        if (update.summary(game->id).value().end) {
            return offer;
        }
    }
    success.facts.push_back({"free", is_free(update, *game)});
    success.facts.push_back({"started", game->kind->take_move(update, *game, actor, *move)});
    if (!game->seats.empty()) {
        const auto after = update.game(game->id);
        success.facts.push_back(
            after && after->length() > ply
                ? hive::Fact{"answer", score(*after).back()}
                : hive::Fact{"opponent", game->seat(opposite(game->mover_of(ply))).player});
    }
    return success;
}

}  // namespace chesshive::node
