#include "modes/club/bot_game.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "engine/material.hpp"
#include "engine/notation.hpp"
#include "modes/club/club.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes {
namespace {

using chess::Status;

constexpr int longest_clock = 180;

std::vector<BotGame::Ply> read_plies(std::string_view text) {
    std::vector<BotGame::Ply> plies;
    for (const auto word : words(text)) {
        const auto fields = split(word, ':');
        const auto seconds = [&](std::size_t index) {
            return Duration{parse_number<std::int64_t>(fields.at(index)).value()};
        };
        plies.push_back({std::string{fields.front()}, Time{seconds(1)}, seconds(2)});
    }
    return plies;
}

std::string spell_plies(const std::vector<BotGame::Ply>& plies) {
    std::string text;
    for (const auto& [uci, time, spent] : plies) {
        text += fmt::format("{}:{}:{} ", uci, time.time_since_epoch().count(), spent.count());
    }
    return text;
}

// Stamps are whole seconds, so the last one is given in full.
void end_if_late(BotGame& bot_game, Time now) {
    const Time deadline = bot_game.since + bot_game.time_left(bot_game.side, bot_game.since);
    if (!bot_game.end && bot_game.clock.is_timed() && now > deadline) {
        bot_game.lose_on_time(deadline);
    }
}

// The turn counts as begun so much later.
void allow_for_a_held_move(const ReadTransaction& state, BotGame& bot_game) {
    const auto stop = bot_game.end ? std::nullopt : state.store.holds.stop_in(bot_game.id);
    if (stop && stop->ply == std::ssize(bot_game.plies) + 1) {
        const auto [from, to] = stop->within(bot_game.since, state.now);
        bot_game.since += to - from;
    }
}

std::optional<BotGame> read_bot_game(store::Rows& rows) {
    BotGame bot_game{{0, BotGame::letter}};
    std::string key;
    bool is_white = false;
    std::string plies;
    std::string status;
    std::string winner;
    if (!rows.next(bot_game.id.number, key, bot_game.player, bot_game.level, bot_game.bot_rating,
                   is_white, bot_game.is_rated, bot_game.clock.base, bot_game.clock.increment,
                   plies, bot_game.since, status, winner)) {
        return std::nullopt;
    }
    bot_game.side = is_white ? Color::White : Color::Black;
    bot_game.plies = read_plies(plies);
    if (const Status ended = chess::parse_status(status).value(); ended != Status::Active) {
        bot_game.end = {ended, hive::parse_color(winner)};
    }
    return bot_game;
}

std::optional<BotGame> next_bot_game(const ReadTransaction& state, store::Rows& rows) {
    auto bot_game = read_bot_game(rows);
    if (bot_game) {
        allow_for_a_held_move(state, *bot_game);
        end_if_late(*bot_game, state.now);
    }
    return bot_game;
}

// The query takes the key of one name.
std::vector<BotGame> read_bot_games(const ReadTransaction& state, const Player& player,
                                    const char* sql) {
    std::vector<BotGame> all;
    for (const auto& name : names_of(state, player)) {
        auto rows = state.store.database.query(sql, name.key());
        while (auto bot_game = next_bot_game(state, rows)) {
            all.push_back(*std::move(bot_game));
        }
    }
    std::ranges::sort(all, std::greater{}, &BotGame::id);
    return all;
}

}  // namespace

std::vector<BotGame> stored_bot_games(store::Rows rows) {
    std::vector<BotGame> games;
    while (auto bot_game = read_bot_game(rows)) {
        games.push_back(*std::move(bot_game));
    }
    return games;
}

std::optional<TimeControl> TimeControl::parse(std::string_view text) {
    const auto minutes = parse_number<int>(trim(cut(text, '+').first));
    const auto seconds = parse_number<int>(trim(cut(text, '+').second));
    if (minutes < 1 || minutes > longest_clock || seconds < 0 || seconds > longest_clock) {
        return std::nullopt;
    }
    return TimeControl{std::chrono::minutes{*minutes}, Duration{*seconds}};
}

std::string TimeControl::text() const {
    return fmt::format("{}+{}", base / std::chrono::minutes{1}, increment.count());
}

std::string clock_text(Duration left) {
    return fmt::format("{}:{:02}", left.count() / 60, left.count() % 60);
}

chess::Game BotGame::replay() const {
    chess::Game game;
    for (const auto& ply : plies) {
        game.play(from_uci(game.position(), ply.uci).value());
    }
    return game;
}

Duration BotGame::time_left(Color owner, Time now) const {
    if (end && end->status == Status::Timeout && owner == side) {
        return {};
    }
    Duration left = clock.base;
    for (std::size_t index = owner == Color::White ? 0 : 1; index < plies.size(); index += 2) {
        left += clock.increment - plies[index].spent;
    }
    return owner == side && !end ? left - std::max(now - since, Duration{0}) : left;
}

void BotGame::finish(hive::Ending ending, Time now) {
    end = has_moved() ? ending : hive::Ending{Status::Abandoned};
    since = now;
}

void BotGame::lose_on_time(Time now) {
    finish({Status::Timeout, winner_on_time(replay().position())}, now);
}

std::optional<BotGame> find_bot_game(const ReadTransaction& state, GameId id) {
    auto rows = state.store.database.query("SELECT * FROM club_games WHERE number = ?", id.number);
    return id.series == BotGame::letter ? next_bot_game(state, rows) : std::nullopt;
}

std::vector<BotGame> bot_games_of(const ReadTransaction& state, const Player& player) {
    return read_bot_games(state, player, "SELECT * FROM club_games WHERE player = ?");
}

std::vector<BotGame> bot_games_in_play(const ReadTransaction& state, const Player& player) {
    auto bot_games = read_bot_games(
        state, player, "SELECT * FROM club_games WHERE player = ? AND status = 'active'");
    std::erase_if(bot_games, [](const BotGame& each) { return each.end.has_value(); });
    return bot_games;
}

bool Club::remembers(const ReadTransaction& state, const Player& name) const {
    return state.store.database.query("SELECT 1 FROM club_games WHERE player = ?", name.key())
        .next();
}

std::vector<Byline> Club::remembered(const ReadTransaction& state) const {
    return state.store.database.column<Byline>(
        "SELECT name, address, 0, max(since) FROM club_games GROUP BY player");
}

std::vector<Player> Club::rated_names(const ReadTransaction& state) const {
    return state.store.database.column<Player>(
        "SELECT name, address, max(number) FROM club_games WHERE is_rated GROUP BY player");
}

void save(WriteTransaction& update, BotGame& bot_game) {
    auto& tables = update.store.database;
    if (bot_game.id.number == 0) {
        bot_game.id = {
            tables.first<std::int64_t>("SELECT max(number) FROM club_games").value_or(0) + 1,
            BotGame::letter};
    }
    const auto end = bot_game.end.value_or(hive::Ending{Status::Active});
    tables.run("REPLACE INTO club_games VALUES (?, ?,  ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               bot_game.id.number, bot_game.player.key(), bot_game.player.name,
               bot_game.player.address, bot_game.level, bot_game.bot_rating,
               bot_game.side == Color::White, bot_game.is_rated, bot_game.clock.base,
               bot_game.clock.increment, spell_plies(bot_game.plies), bot_game.since,
               name(end.status), end.winner ? name(*end.winner) : "",
               update.store.slots.get(club_time).value_or(Duration{0}));
}

}  // namespace chesshive::modes
