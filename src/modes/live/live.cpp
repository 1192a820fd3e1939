#include "modes/live/live.hpp"

#include "engine/notation.hpp"
#include "modes/live/callers.hpp"
#include "modes/live/clock.hpp"
#include "modes/live/talk.hpp"
#include "node/inbox.hpp"

namespace chesshive::modes {
namespace live {
namespace {

using chess::Status;

// A game whose clock has stood for so long has been left by both.
constexpr Duration longest_outage = std::chrono::hours{24};

Time whole_seconds(Instant instant) {
    return std::chrono::floor<Duration>(instant);
}

// An offer that meets the opponent's own ends the game.
Outcome offer_draw(LiveGame& game, Color side, Instant now) {
    if (!game.have_both_moved()) {
        return Refusal{{"live.too_early", Obstacle::Rule}};
    }
    if (game.draw_offer == opposite(side)) {
        game.finish({Status::DrawAgreement}, now);
        return Success{"live.drawn", facts_of(game, side)};
    }
    game.draw_offer = side;
    return Success{"live.draw_offered", facts_of(game, side)};
}

Outcome grant(LiveGame& game, Color side, node::Wish wish, Instant now) {
    const Facts facts{{"game", game.id}};
    if (wish == node::Wish::Draw) {
        return offer_draw(game, side, now);
    }
    if (game.is_waiting()) {
        game.call_off(side == game.challenger ? "withdrawn" : "declined", now);
        return Success{side == game.challenger ? "live.withdrawn" : "live.declined",
                       facts_of(game, side)};
    }
    if (wish == node::Wish::Withdraw || (wish == node::Wish::Abort && game.have_both_moved())) {
        return Refusal{wish == node::Wish::Abort ? node::both_have_moved : node::has_begun, facts};
    }
    game.finish({Status::Resignation, opposite(side)}, now);
    return game.have_both_moved() ? Success{"live.resigned", facts_of(game, side)}
                                  : Success{"aborted", facts};
}

}  // namespace

Facts facts_of(const LiveGame& game, Color side) {
    return {{"game_id", game.id},
            {"opponent", game.seat(opposite(side)).player},
            {"color", side},
            {"clock", game.clock.text()},
            {"rated", game.is_rated}};
}

std::optional<ClubResult> result_for(const LiveGame& game, Color side) {
    if (!game.end || !game.end->verdict()) {
        return std::nullopt;
    }
    const auto& opponent = game.seat(opposite(side));
    return ClubResult{game.id,
                      side,
                      game.is_rated,
                      opponent.player,
                      opponent.rating,
                      *game.end,
                      whole_seconds(game.since),
                      game.plies.size()};
}

std::optional<hive::Line> Live::fold(const ReadTransaction& state, GameId id) const {
    const auto game = find_live_game(state, id);
    if (!game) {
        return std::nullopt;
    }
    hive::Line line{
        .end = game->end, .final = game->end.has_value(), .is_waiting = game->is_waiting()};
    for (const auto& seat : game->seats) {
        line.seats.push_back({seat.player, state.address()});
    }
    line.ended_at = game->end ? std::optional{whole_seconds(game->since)} : std::nullopt;
    const auto played = game->replay();
    for (std::size_t index = 0; index < game->plies.size(); ++index) {
        line.plies.push_back(
            {played.moves()[index],
             {line.seats[index % 2].player, state.address(), game->plies[index].time}});
    }
    line.sealed_plies = line.length();
    return line;
}

std::optional<Refusal> Live::refusal(const ReadTransaction& state, const node::Game& game,
                                     const Player& player,
                                     const hive::Allowance& /*allowance*/) const {
    const LiveGame live = find_live_game(state, game.id).value();
    const auto side = live.side_of(state, player);
    if (!side) {
        return Refusal{not_a_player};
    }
    if (live.is_waiting() || side != live.to_move()) {
        return Refusal{{live.is_waiting() ? "live.not_begun" : "live.their_turn", Obstacle::Rule},
                       facts_of(live, *side)};
    }
    if (time_left(state, live, *side) == Milliseconds{0}) {
        return Refusal{{"live.out_of_time", Obstacle::Overtaken}};
    }
    return std::nullopt;
}

// A move answers the opponent's offer of a draw, and leaves the mover's own standing.
std::vector<GameId> Live::take_move(WriteTransaction& update, const node::Game& game,
                                    const Actor& /*actor*/, chess::Move move) const {
    if (is_heartbeat_due(update)) {
        beat(update);
    }
    LiveGame live = find_live_game(update, game.id).value();
    const Color side = live.to_move();
    note_presence(update, live, side);
    live.seat(side).left += live.clock.increment;
    live.plies.push_back({to_uci(move), update.now});
    if (live.draw_offer != side) {
        live.draw_offer.reset();
    }
    if (const auto end = hive::ending_of(live.replay())) {
        live.finish(*end, update.instant);
    }
    save(update, live);
    return {};
}

Outcome Live::take_wish(WriteTransaction& update, const node::Game& game, const Player& player,
                        node::Wish wish) const {
    LiveGame live = find_live_game(update, game.id).value();
    const auto side = live.side_of(update, player);
    if (!side) {
        return Refusal{not_a_player};
    }
    if (end_if_late(update, live)) {
        return Refusal{{"live.out_of_time", Obstacle::Overtaken}};
    }
    charge(update, live);
    auto outcome = grant(live, *side, wish, update.instant);
    if (outcome) {
        save(update, live);
    }
    return outcome;
}

Outcome Live::annul(WriteTransaction& update, const node::Game& game) const {
    LiveGame live = find_live_game(update, game.id).value();
    live.call_off("annulled", live.end ? live.since : update.instant);
    save(update, live);
    return Success{"live.annulled", {{"game", game.id}}};
}

std::vector<GameId> Live::in_play_for(const ReadTransaction& state, const Player& player) const {
    std::vector<GameId> ids;
    for (const auto& game : unended_games_of(state, player)) {
        ids.push_back(game.id);
    }
    return ids;
}

bool Live::is_draw_offered_to(const ReadTransaction& state, GameId id, const Player& player) const {
    const LiveGame game = find_live_game(state, id).value();
    return game.draw_offer && game.side_of(state, player) == opposite(*game.draw_offer);
}

// A clock shows its time rounded up.
std::optional<Milliseconds> Live::next_tick(const ReadTransaction& state, GameId id) const {
    constexpr Milliseconds second{1'000};
    const LiveGame game = find_live_game(state, id).value();
    if (game.end) {
        return std::nullopt;
    }
    const auto fraction = time_left(state, game, game.to_move()) % second;
    return is_running(state, game) && fraction > Milliseconds{0} ? fraction : second;
}

void Live::add_to_inbox(const ReadTransaction& state, const Player& player,
                        node::Inbox& inbox) const {
    for (const auto& game : unended_games_of(state, player)) {
        const Color side = game.side_of(state, player).value();
        if (game.is_waiting() ? side == game.challenger : side != game.to_move()) {
            inbox.pending.push_back({game.is_waiting() ? "own_live_challenge" : "their_live_move",
                                     game.id, facts_of(game, side)});
        } else if (game.is_waiting()) {
            inbox.waiting.push_back({"live_challenge", game.id, facts_of(game, side),
                                     whole_seconds(game.since) + challenge_life, true, "ACCEPT"});
        } else {
            inbox.waiting.push_back({"live_move", game.id, facts_of(game, side),
                                     whole_seconds(state.instant + time_left(state, game, side))});
        }
    }
}

void Live::before_pause_changes(WriteTransaction& update) const {
    for (auto& game : open_live_games(update)) {
        charge(update, game);
        save(update, game);
    }
}

void Live::on_run(WriteTransaction& update) const {
    beat(update);
    for (auto& game : open_live_games(update)) {
        if (outage_of(update, game) > longest_outage) {
            game.call_off("left", update.instant);
            save(update, game);
        }
    }
    forget_old_talk(update);
    update.store.database.run("DELETE FROM live_callers WHERE seen_at < ?",
                              update.now - longest_outage);
}

// They have been played out since the backup was made.
void Live::after_restore(WriteTransaction& update) const {
    for (auto& game : open_live_games(update)) {
        game.call_off("left", update.instant);
        save(update, game);
    }
}

bool Live::remembers(const ReadTransaction& state, const Player& name) const {
    return state.store.database
        .query(
            "SELECT 1 FROM live_seats JOIN live_games ON number = game "
            "WHERE player = ? AND (has_begun OR side = challenger)",
            name.key())
        .next();
}

std::vector<Byline> Live::remembered(const ReadTransaction& state) const {
    return state.store.database.column<Byline>(
        "SELECT name, address, 0, max(since) / 1000 FROM live_seats JOIN live_games "
        "ON number = game WHERE has_begun GROUP BY player");
}

std::vector<ClubResult> Live::results_of(const ReadTransaction& state, const Player& player) const {
    std::vector<ClubResult> results;
    for (const auto& game : all_games_of(state, player)) {
        if (auto result = result_for(game, game.side_of(state, player).value())) {
            results.push_back(*std::move(result));
        }
    }
    return results;
}

std::vector<Player> Live::rated_names(const ReadTransaction& state) const {
    return state.store.database.column<Player>(
        "SELECT name, address, max(game) FROM live_seats JOIN live_games ON number = game "
        "WHERE is_rated AND has_begun GROUP BY player");
}

}  // namespace live

void add_live(node::Modes& all) {
    all.push_back(std::make_shared<live::Live>());
}

}  // namespace chesshive::modes
