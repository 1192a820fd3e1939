#include "modes/live/live_game.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/live/clock.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::live {
namespace {

using chess::Status;

std::int64_t count_of(Instant instant) {
    return instant.time_since_epoch().count();
}

void read_seats(const Database& tables, LiveGame& game) {
    auto rows = tables.query(
        "SELECT name, address, rating, time_left, way, excused_until FROM live_seats "
        "WHERE game = ? ORDER BY side",
        game.id.number);
    for (auto& seat : game.seats) {
        std::int64_t left = 0;
        std::int64_t excused_until = 0;
        rows.next(seat.player, seat.rating, left, seat.way, excused_until);
        seat.left = Milliseconds{left};
        seat.excused_until = Instant{Milliseconds{excused_until}};
    }
}

std::optional<LiveGame> read_live_game(const Database& tables, std::int64_t number) {
    LiveGame game{{number, LiveGame::letter}};
    std::int64_t since = 0;
    std::string plies;
    std::string status;
    std::optional<Color> winner;
    if (!tables
             .query("SELECT challenger, is_rated, base, increment, since, has_begun, plies, "
                    "draw_offer, status, winner, cause FROM live_games WHERE number = ?",
                    number)
             .next(game.challenger, game.is_rated, game.clock.base, game.clock.increment, since,
                   game.has_begun, plies, game.draw_offer, status, winner, game.cause)) {
        return std::nullopt;
    }
    game.since = Instant{Milliseconds{since}};
    for (const auto word : words(plies)) {
        const auto [uci, time] = cut(word, ':');
        game.plies.push_back(
            {std::string{uci}, Time{Duration{parse_number<std::int64_t>(time).value()}}});
    }
    if (const Status ended = chess::parse_status(status).value(); ended != Status::Active) {
        game.end = {ended, winner};
    }
    read_seats(tables, game);
    return game;
}

std::vector<LiveGame> games_numbered(const ReadTransaction& state,
                                     const std::vector<std::int64_t>& numbers) {
    std::vector<LiveGame> games;
    games.reserve(numbers.size());
    for (const auto number : numbers) {
        games.push_back(find_live_game(state, {number, LiveGame::letter}).value());
    }
    return games;
}

// The query takes the key of one name.
std::vector<LiveGame> games_under_any_name(const ReadTransaction& state, const Player& player,
                                           const char* sql) {
    std::set<std::int64_t> numbers;
    for (const auto& name : names_of(state, player)) {
        const auto found = state.store.database.column<std::int64_t>(sql, name.key());
        numbers.insert(found.begin(), found.end());
    }
    return games_numbered(state, {numbers.begin(), numbers.end()});
}

}  // namespace

std::optional<Color> LiveGame::side_of(const ReadTransaction& state, const Player& player) const {
    for (const auto side : {Color::White, Color::Black}) {
        if (identify(state, seat(side).player).key() == player.key()) {
            return side;
        }
    }
    return std::nullopt;
}

chess::Game LiveGame::replay() const {
    chess::Game game;
    for (const auto& ply : plies) {
        game.play(from_uci(game.position(), ply.uci).value());
    }
    return game;
}

void LiveGame::finish(hive::Ending ending, Instant when) {
    if (!have_both_moved()) {
        return call_off(ending.status == Status::Timeout ? "unplayed" : "aborted", when);
    }
    end = ending;
    since = when;
    draw_offer.reset();
}

void LiveGame::call_off(std::string_view why, Instant when) {
    end = {Status::Abandoned};
    cause = why;
    since = when;
    draw_offer.reset();
}

// Where a door or the server attends it, they write its end, so that none is shown and then undone
// by an outage.
std::optional<LiveGame> find_live_game(const ReadTransaction& state, GameId id) {
    auto game = id.series == LiveGame::letter ? read_live_game(state.store.database, id.number)
                                              : std::nullopt;
    if (game && game->is_waiting() && state.instant > game->since + challenge_life) {
        game->call_off("lapsed", game->since + challenge_life);
    } else if (game && host_of(*game) == node::Way::CommandLine) {
        end_if_late(state, *game);
    }
    return game;
}

std::vector<LiveGame> open_live_games(const ReadTransaction& state) {
    return games_numbered(state, state.store.database.column<std::int64_t>(
                                     "SELECT number FROM live_games WHERE status = 'active'"));
}

std::vector<LiveGame> unended_games_of(const ReadTransaction& state, const Player& player) {
    auto games = games_under_any_name(state, player,
                                      "SELECT number FROM live_games CROSS JOIN live_seats "
                                      "ON game = number WHERE status = 'active' AND player = ?");
    std::erase_if(games, [](const LiveGame& each) { return each.end.has_value(); });
    return games;
}

std::vector<LiveGame> all_games_of(const ReadTransaction& state, const Player& player) {
    return games_under_any_name(state, player, "SELECT game FROM live_seats WHERE player = ?");
}

std::optional<LiveGame> most_pressing_for(const ReadTransaction& state, const Player& player) {
    const auto games = unended_games_of(state, player);
    auto found = std::ranges::find_if(games, &LiveGame::is_in_play);
    if (found == games.end()) {
        found = std::ranges::find_if(games, [&](const LiveGame& each) {
            return each.side_of(state, player) != each.challenger;
        });
    }
    return found == games.end() ? std::nullopt : std::optional{*found};
}

void save(WriteTransaction& update, LiveGame& game) {
    auto& tables = update.store.database;
    if (game.id.number == 0) {
        game.id = {tables.first<std::int64_t>("SELECT max(number) FROM live_games").value_or(0) + 1,
                   LiveGame::letter};
    }
    std::string plies;
    for (const auto& [uci, time] : game.plies) {
        plies += fmt::format("{}:{} ", uci, time.time_since_epoch().count());
    }
    const auto end = game.end.value_or(hive::Ending{Status::Active});
    tables.run("REPLACE INTO live_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               game.id.number, game.challenger, game.is_rated, game.clock.base,
               game.clock.increment, count_of(game.since), game.has_begun, plies, game.draw_offer,
               name(end.status), end.winner, game.cause);
    for (const auto side : {Color::White, Color::Black}) {
        const auto& seat = game.seat(side);
        tables.run("REPLACE INTO live_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", game.id.number,
                   side, seat.player.key(), seat.player.name, seat.player.address, seat.rating,
                   seat.left.count(), seat.way, count_of(seat.excused_until));
    }
    update.confine_to({game.id.text()});
    if (game.plies.empty() || game.end) {
        update.confine_to({store::topic::callers});
    }
}

}  // namespace chesshive::modes::live
