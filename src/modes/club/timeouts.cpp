// How games against bots end when nobody moves, and what an outage or a restore does to them.
#include "modes/club/club.hpp"
#include "node/inbox.hpp"
#include "node/notifications.hpp"
#include "node/players/people.hpp"
#include "node/usable_time.hpp"

namespace chesshive::modes {
namespace {

// Those with no clock whose turn began after the one reading of the club's time, and up to the
// other.
std::vector<BotGame> asked_between(const ReadTransaction& state, Duration after, Duration last) {
    return stored_bot_games(
        state.store.database.query("SELECT * FROM club_games WHERE status = 'active' AND base = 0 "
                                   "AND asked_at > ? AND asked_at <= ?",
                                   after, last));
}

void end_silent_games(WriteTransaction& update) {
    const Duration before = update.store.slots.get(club_time).value_or(Duration{0});
    const Duration reading = before + last_step(update);
    update.store.slots.set(club_time, reading);
    for (auto& bot_game : asked_between(update, Duration::min(), reading - longest_silence)) {
        bot_game.lose_on_time(update.now);
        save(update, bot_game);
        notify(update, bot_game.player, bot_game.id.text(),
               {node::Urgency::News,
                {"club.timed_out", {{"game", bot_game.id}, {"level", bot_game.level}}},
                bot_game.id});
    }
    const Duration until_warned = longest_silence - notice_of_silence;
    for (const auto& bot_game :
         asked_between(update, before - until_warned, reading - until_warned)) {
        if (bot_game.is_rated && bot_game.has_moved()) {
            notify(update, bot_game.player, bot_game.id.text(),
                   {node::Urgency::Warning,
                    {"club.warning", {{"game", bot_game.id}}},
                    bot_game.id,
                    std::to_string(bot_game.plies.size())});
        }
    }
}

// A clock of minutes goes by the time of day. So if the club has been away, or time stands still, a
// game that it was timing is no longer rated.
void write_timeouts(WriteTransaction& update) {
    constexpr store::Slot<Time> last_on{"club.last_on"};
    auto& tables = update.store.database;
    const Time present_until =
        update.store.slots.get(last_on).value_or(update.now) + longest_step(update);
    update.store.slots.set(last_on, update.now);
    if (present_until < update.now || standstill(update)) {
        tables.run(
            "UPDATE club_games SET is_rated = 0 WHERE status = 'active' AND base > 0 AND since <= "
            "?",
            present_until);
    }
    for (const auto number : tables.column<std::int64_t>(
             "SELECT number FROM club_games WHERE status = 'active' AND base > 0")) {
        if (auto bot_game = find_bot_game(update, {number, BotGame::letter}).value();
            bot_game.end && bot_game.since <= agreed_time(update)) {
            save(update, bot_game);
        }
    }
}

}  // namespace

void Club::on_run(WriteTransaction& update) const {
    end_silent_games(update);
    write_timeouts(update);
}

// Only a game that could cost them their rating is counted.
void Club::add_to_inbox(const ReadTransaction& state, const Player& player,
                        node::Inbox& inbox) const {
    for (const auto& bot_game : bot_games_in_play(state, player)) {
        const Duration asked_at =
            state.store.database
                .first<Duration>("SELECT asked_at FROM club_games WHERE number = ?",
                                 bot_game.id.number)
                .value();
        const Duration left = bot_game.clock.is_timed()
                                  ? bot_game.time_left(bot_game.side, state.now)
                                  : asked_at + longest_silence -
                                        state.store.slots.get(club_time).value_or(Duration{0});
        inbox.waiting.push_back({.kind = "move",
                                 .game = bot_game.id,
                                 .due = state.now + left,
                                 .is_own = bot_game.is_rated && bot_game.has_moved()});
    }
}

// They may have been won since the backup was made.
void Club::after_restore(WriteTransaction& update) const {
    update.store.database.run("UPDATE club_games SET is_rated = 0 WHERE status = 'active'");
}

}  // namespace chesshive::modes
