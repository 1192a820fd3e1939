#include "modes/live/clock.hpp"

#include "engine/material.hpp"
#include "node/notifications.hpp"

namespace chesshive::modes::live {
namespace {

using node::Way;

constexpr Duration heartbeat_interval{1};
// With no heartbeat for longer, the way in is taken to be down.
constexpr Duration heartbeat_patience{3};
// Enough to call a BBS again and log on.
constexpr Duration time_to_come_back = std::chrono::minutes{2};

store::Slot<std::int64_t> heartbeat_slot(Way way) {
    return {way == Way::Door ? "live.door_heartbeat" : "live.server_heartbeat"};
}

Instant last_heartbeat(const ReadTransaction& state, Way way) {
    return Instant{Milliseconds{state.store.slots.get(heartbeat_slot(way)).value_or(0)}};
}

// A clock that has been set counts as an outage too, in either direction.
bool is_down(const ReadTransaction& state, Way way) {
    return way != Way::CommandLine &&
           std::chrono::abs(state.instant - last_heartbeat(state, way)) > heartbeat_patience;
}

Instant running_from(const LiveGame& game) {
    return std::max(game.since, game.seat(game.to_move()).excused_until);
}

Instant running_until(const ReadTransaction& state, const LiveGame& game) {
    if (!game.is_in_play() || state.store.slots.get(store::slot::paused) == true) {
        return game.since;
    }
    return is_down(state, host_of(game)) ? last_heartbeat(state, host_of(game)) : state.instant;
}

Milliseconds left_at(const LiveGame& game, Instant until) {
    const auto spent = std::max(until - running_from(game), Milliseconds{0});
    return std::max(game.seat(game.to_move()).left - spent, Milliseconds{0});
}

void tell_the_loser(WriteTransaction& update, const LiveGame& game) {
    notify(update, game.seat(game.to_move()).player, game.id.text(),
           {node::Urgency::News,
            {"live.timed_out", {{"opponent", game.seat(opposite(game.to_move())).player}}},
            game.id});
}

}  // namespace

Way host_of(const LiveGame& game) {
    return std::max(game.seats[0].way, game.seats[1].way);
}

bool is_running(const ReadTransaction& state, const LiveGame& game) {
    return game.is_in_play() && state.store.slots.get(store::slot::paused) != true &&
           !is_down(state, host_of(game)) && running_from(game) <= state.instant;
}

Milliseconds time_left(const ReadTransaction& state, const LiveGame& game, Color side) {
    return side == game.to_move() ? left_at(game, running_until(state, game))
                                  : game.seat(side).left;
}

void charge(const ReadTransaction& state, LiveGame& game) {
    if (game.is_in_play()) {
        game.seat(game.to_move()).left = time_left(state, game, game.to_move());
        game.since = state.instant;
    }
}

bool end_if_late(const ReadTransaction& state, LiveGame& game) {
    if (!game.is_in_play() || time_left(state, game, game.to_move()) > Milliseconds{0}) {
        return false;
    }
    const Instant fell = running_from(game) + std::exchange(game.seat(game.to_move()).left, {});
    game.finish({chess::Status::Timeout, winner_on_time(game.replay().position())}, fell);
    return true;
}

Milliseconds outage_of(const ReadTransaction& state, const LiveGame& game) {
    return is_down(state, host_of(game))
               ? state.instant - std::max(last_heartbeat(state, host_of(game)), game.since)
               : Milliseconds{0};
}

bool is_heartbeat_due(const ReadTransaction& state) {
    return state.store.database.query("SELECT 1 FROM live_games WHERE status = 'active'").next() &&
           std::chrono::abs(state.instant - last_heartbeat(state, state.way)) >= heartbeat_interval;
}

void beat(WriteTransaction& update, bool is_a_restart) {
    const Way way = update.way;
    const bool was_down = is_a_restart || is_down(update, way);
    for (auto& game : open_live_games(update)) {
        if (was_down && game.is_in_play() && host_of(game) == way) {
            auto& left = game.seat(game.to_move()).left;
            left =
                left_at(game, std::min(running_until(update, game), last_heartbeat(update, way)));
            game.since = update.instant;
            for (auto& seat : game.seats) {
                seat.excused_until = update.instant + time_to_come_back;
            }
            save(update, game);
        } else if (end_if_late(update, game) || game.end) {
            save(update, game);
            if (game.end->status == chess::Status::Timeout) {
                tell_the_loser(update, game);
            }
        }
    }
    if (way != Way::CommandLine) {
        update.store.slots.set(heartbeat_slot(way), update.instant.time_since_epoch().count());
    }
}

}  // namespace chesshive::modes::live
