#include "modes/live/callers.hpp"

#include "modes/live/clock.hpp"
#include "modes/live/live.hpp"
#include "node/games/play.hpp"

namespace chesshive::modes::live {
namespace {

using node::Attendance;

// A door or a page renews its caller this often. One that misses two turns has gone.
constexpr Duration renewal_interval{20};
constexpr Duration presence_life = 2 * renewal_interval + Duration{10};

std::optional<Time> last_seen(const ReadTransaction& state, const Player& player) {
    return state.store.database.first<Time>(
        "SELECT seen_at FROM live_callers WHERE player = ? AND way = ?", player.key(), state.way);
}

bool is_awaited(const ReadTransaction& state, const LiveGame& game, Color side) {
    const auto& seat = game.seat(side);
    return seat.excused_until > state.instant || seat.way == node::Way::CommandLine;
}

void renew(WriteTransaction& update, const Player& player, bool is_arriving) {
    if (last_seen(update, player) < update.now - presence_life) {
        update.confine_to({store::topic::callers});
    }
    update.store.database.run("REPLACE INTO live_callers VALUES (?, ?, ?, ?, ?, ?)", player.key(),
                              update.way, player.name, player.address, club_rating(update, player),
                              update.now);
    for (auto& game : unended_games_of(update, player)) {
        const Color side = game.side_of(update, player).value();
        if (game.is_in_play() && (is_arriving || is_awaited(update, game, side))) {
            note_presence(update, game, side);
            save(update, game);
        }
    }
}

// Their challenges go with them. If they have said goodbye, no outage keeps them from their game.
void leave(WriteTransaction& update, const Player& player, Attendance how) {
    update.store.database.run("DELETE FROM live_callers WHERE player = ? AND way = ?", player.key(),
                              update.way);
    update.confine_to({store::topic::callers});
    for (auto& game : unended_games_of(update, player)) {
        const Color side = game.side_of(update, player).value();
        if (game.seat(side).way != update.way) {
            continue;
        }
        if (game.is_waiting() && side == game.challenger) {
            game.call_off("withdrawn", update.instant);
        } else if (how == Attendance::Ends) {
            charge(update, game);
            game.seat(side).way = node::Way::CommandLine;
        }
        save(update, game);
    }
}

}  // namespace

std::vector<OnNow> callers_on_now(const ReadTransaction& state) {
    return state.store.database
        .query(
            "SELECT name, address, rating, max(seen_at) FROM live_callers WHERE seen_at >= ? "
            "GROUP BY player ORDER BY name COLLATE NOCASE",
            state.now - presence_life)
        .all(&OnNow::player, &OnNow::rating);
}

void note_presence(WriteTransaction& update, LiveGame& game, Color side) {
    charge(update, game);
    game.seat(side).way = update.way;
    game.seat(side).excused_until = {};
}

bool Live::needs_attendance(const ReadTransaction& state, const Player& player) const {
    const auto waits_for_them = [&](const LiveGame& game) {
        return game.is_in_play() && is_awaited(state, game, game.side_of(state, player).value());
    };
    return is_heartbeat_due(state) ||
           (!refusal_to_visit(state, player) &&
            (last_seen(state, player) <= state.now - renewal_interval ||
             std::ranges::any_of(unended_games_of(state, player), waits_for_them)));
}

void Live::attend(WriteTransaction& update, Attendance attendance, const Player& player) const {
    const bool begins = attendance == Attendance::Begins;
    beat(update, begins && update.way == node::Way::Pages);
    if (refusal_to_visit(update, player)) {
        return;
    }
    if (begins || attendance == Attendance::Continues) {
        renew(update, player, begins);
    } else {
        leave(update, player, attendance);
    }
}

}  // namespace chesshive::modes::live
