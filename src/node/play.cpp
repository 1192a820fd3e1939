#include "node/play.hpp"

#include <fmt/core.h>

#include "engine/notation.hpp"
#include "node/local_time.hpp"
#include "node/post.hpp"

namespace chesshive::node {

using hive::Refusal;

hive::Player make_player(std::string_view name, Address address) {
    return {tidy(clamp_bytes(tidy(name), hive::limits::name_bytes)), address};
}

hive::Allowance allowance(const State& state, const hive::Player& player) {
    const auto today = local_day(state.node.settings.timezone, state.now);
    return {state.rules().moves_per_day(static_cast<int>(state.active().size())),
            state.store.statistics.moves_between(player, today.start, today.end), today.end};
}

Result<hive::Line, Refusal> find_game(const State& state, hive::GameId game) {
    if (auto line = state.line(game)) {
        return *std::move(line);
    }
    if (state.charter() == nullptr) {
        return Refusal{Refusal::Kind::NotAMember};
    }
    const hive::GameId low =
        state.series_of(game) != nullptr ? state.store.entries.low(game.series) : state.walk().low;
    const bool is_closed = game.number >= 1 && game.series == low.series && game < low;
    return Refusal{is_closed ? Refusal::Kind::AwaitingResult : Refusal::Kind::NoSuchGame};
}

std::optional<Refusal> bar_to_acting(const State& state, const hive::Player& player) {
    if (player.name.empty()) {
        return Refusal{Refusal::Kind::NoName};
    }
    if (state.store.readers.is_banned(player)) {
        return Refusal{Refusal::Kind::Banned};
    }
    return state.is_member() ? std::nullopt : std::optional{Refusal{Refusal::Kind::NotAMember}};
}

std::optional<Refusal> bar_to_moving(const State& state, hive::GameId game, const hive::Line& line,
                                     const hive::Player& player, const hive::Allowance& allowance) {
    const auto* const series = line.end ? nullptr : state.series_of(game);
    return series != nullptr ? series->bar(state, game, line, player)
                             : bar_to_playing(line, player, state.rules(), allowance);
}

std::vector<hive::GameId> open_games(const State& state, const hive::Player& player) {
    if (bar_to_acting(state, player)) {
        return {};
    }
    const auto left = allowance(state, player);
    auto games = state.active();
    std::erase_if(games, [&](hive::GameId game) {
        return bar_to_playing(state.line(game).value(), player, state.rules(), left).has_value();
    });
    return games;
}

Result<chess::Move, Refusal> check_move(const State& state, const Attempt& attempt) {
    if (auto bar = bar_to_acting(state, attempt.player)) {
        return *std::move(bar);
    }
    const auto line = find_game(state, attempt.game);
    if (!line) {
        return line.error();
    }
    if (!line->end && attempt.ply.value_or(line->length() + 1) != line->length() + 1) {
        return Refusal{Refusal::Kind::BadMove, {{chess::MoveRefusal::Kind::WrongNumber}}};
    }
    if (auto bar = bar_to_moving(state, attempt.game, *line, attempt.player,
                                 allowance(state, attempt.player))) {
        return *std::move(bar);
    }
    return legal_move(*line, attempt.typed);
}

Result<Played, Refusal> play_move(Update& update, const Attempt& attempt) {
    const auto move = check_move(update, attempt);
    if (!move) {
        return move.error();
    }
    const auto& [game, typed, player, contact, ply] = attempt;
    const auto board = update.summary(game).value();
    const auto position = *chess::Position::from_fen(board.fen);
    const auto before = update.active();
    Played played{board.plies + 1, to_san(position, *move)};

    if (const auto* const series = update.series_of(game)) {
        series->take_move(update, game, update.line(game).value(), player, *move);
        return played;
    }
    post(update, hive::MoveMade{game, played.ply, player, played.san, position.after(*move)});
    update.settle();
    update.store.own_moves.add({game, played.ply, played.san, player, update.now, contact});
    update.node.log.info(fmt::format("game {}: {} by {} at {}", game.number,
                                     hive::numbered(played.ply, played.san), player.name,
                                     player.address.text()));
    announce_end(update, game);
    played.started = announce_new_games(update, before);
    return played;
}

}  // namespace chesshive::node
