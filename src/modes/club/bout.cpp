#include "modes/club/bout.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "node/people.hpp"

namespace chesshive::modes {
namespace {

using chess::Color;
using chess::Status;

// For one move of a game with no clock, so that a lost game cannot be left for good.
constexpr Duration longest_silence = std::chrono::days{30};
constexpr int longest_clock = 180;

std::vector<Bout::Ply> read_plies(std::string_view text) {
    std::vector<Bout::Ply> plies;
    for (const auto word : words(text)) {
        const auto fields = split(word, ':');
        const auto seconds = [&](std::size_t index) {
            return Duration{parse_number<std::int64_t>(fields.at(index)).value()};
        };
        plies.push_back({std::string{fields.front()}, Time{seconds(1)}, seconds(2)});
    }
    return plies;
}

std::string spell_plies(const std::vector<Bout::Ply>& plies) {
    std::string text;
    for (const auto& [uci, time, spent] : plies) {
        text += fmt::format("{}:{}:{} ", uci, time.time_since_epoch().count(), spent.count());
    }
    return text;
}

// Stamps are whole seconds, so the last one is given in full.
void end_if_late(Bout& bout, Time now) {
    const Time deadline =
        bout.since +
        (bout.clock.is_timed() ? bout.time_left(bout.side, bout.since) : longest_silence);
    if (bout.end || now <= deadline) {
        return;
    }
    const Color bot = opposite(bout.side);
    if (!bout.clock.is_timed() && !bout.has_moved()) {
        bout.finish({Status::Abandoned}, deadline);
    } else if (bout.replay().position().has_mating_material(bot)) {
        bout.finish({Status::Timeout, bot}, deadline);
    } else {
        bout.finish({Status::Timeout}, deadline);
    }
}

// The turn counts as begun so much later.
void allow_for_a_held_move(const node::State& state, Bout& bout) {
    const auto stop = bout.end ? std::nullopt : state.store.holds.stop_in(bout.id);
    if (stop && stop->ply == std::ssize(bout.plies) + 1) {
        const auto [from, to] = stop->within(bout.since, state.now);
        bout.since += to - from;
    }
}

std::optional<Bout> next_bout(const node::State& state, store::Rows& rows) {
    Bout bout{{0, Bout::letter}};
    std::string key;
    bool is_white = false;
    std::string plies;
    std::string status;
    std::string winner;
    if (!rows.next(bout.id.number, key, bout.player.name, bout.player.address, bout.level,
                   bout.bot_rating, is_white, bout.is_rated, bout.clock.base, bout.clock.increment,
                   plies, bout.since, status, winner)) {
        return std::nullopt;
    }
    bout.side = is_white ? Color::White : Color::Black;
    bout.plies = read_plies(plies);
    if (const Status ended = chess::parse_status(status).value(); ended != Status::Active) {
        bout.end = {ended, hive::parse_color(winner)};
    }
    allow_for_a_held_move(state, bout);
    end_if_late(bout, state.now);
    return bout;
}

// The query takes the key of one name.
std::vector<Bout> read_bouts(const node::State& state, const hive::Player& player,
                             const char* sql) {
    std::vector<Bout> all;
    for (const auto& name : names_of(state, player)) {
        auto rows = state.store.database.query(sql, name.key());
        while (auto bout = next_bout(state, rows)) {
            all.push_back(*std::move(bout));
        }
    }
    std::ranges::sort(all, std::greater{}, &Bout::id);
    return all;
}

}  // namespace

std::optional<TimeControl> TimeControl::parse(std::string_view text) {
    const auto minutes = parse_number<int>(trim(cut(text, '+').first));
    const auto seconds = parse_number<int>(trim(cut(text, '+').second));
    if (minutes < 1 || minutes > longest_clock || seconds < 0 || seconds > longest_clock) {
        return std::nullopt;
    }
    return TimeControl{std::chrono::minutes{*minutes}, Duration{*seconds}};
}

chess::Game Bout::replay() const {
    chess::Game game;
    for (const auto& ply : plies) {
        game.play(from_uci(game.position(), ply.uci).value());
    }
    return game;
}

Duration Bout::time_left(Color owner, Time now) const {
    if (end && end->status == Status::Timeout && owner == side) {
        return {};
    }
    Duration left = clock.base;
    for (std::size_t index = owner == Color::White ? 0 : 1; index < plies.size(); index += 2) {
        left += clock.increment - plies[index].spent;
    }
    return owner == side && !end ? left - std::max(now - since, Duration{0}) : left;
}

void Bout::finish(hive::Ending ending, Time now) {
    end = ending;
    since = now;
}

std::optional<Bout> find_bout(const node::State& state, hive::GameId id) {
    auto rows = state.store.database.query("SELECT * FROM club_games WHERE number = ?", id.number);
    return id.series == Bout::letter ? next_bout(state, rows) : std::nullopt;
}

std::vector<Bout> bouts_of(const node::State& state, const hive::Player& player) {
    return read_bouts(state, player, "SELECT * FROM club_games WHERE player = ?");
}

std::vector<Bout> bouts_in_play(const node::State& state, const hive::Player& player) {
    auto bouts = read_bouts(state, player,
                            "SELECT * FROM club_games WHERE player = ? AND status = 'active'");
    std::erase_if(bouts, [](const Bout& each) { return each.end.has_value(); });
    return bouts;
}

std::string_view bouts_index() {
    return R"(
DROP INDEX IF EXISTS club_games_in_play;
CREATE INDEX club_games_in_play ON club_games (player, status) WHERE status = 'active';
)";
}

bool has_bouts(const node::State& state, const hive::Player& name) {
    return state.store.database.query("SELECT 1 FROM club_games WHERE player = ?", name.key())
        .next();
}

std::vector<hive::Player> rated_names(const node::State& state) {
    auto rows = state.store.database.query(
        "SELECT name, address, max(number) FROM club_games WHERE is_rated GROUP BY player");
    std::vector<hive::Player> names;
    std::int64_t latest = 0;
    for (hive::Player each; rows.next(each.name, each.address, latest);) {
        names.push_back(each);
    }
    return names;
}

void save(node::Update& update, Bout& bout) {
    auto& tables = update.store.database;
    if (bout.id.number == 0) {
        bout.id = {tables.first<std::int64_t>("SELECT max(number) FROM club_games").value_or(0) + 1,
                   Bout::letter};
    }
    const auto end = bout.end.value_or(hive::Ending{Status::Active});
    tables.run("REPLACE INTO club_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               bout.id.number, bout.player.key(), bout.player.name, bout.player.address, bout.level,
               bout.bot_rating, bout.side == Color::White, bout.is_rated, bout.clock.base,
               bout.clock.increment, spell_plies(bout.plies), bout.since, name(end.status),
               end.winner ? name(*end.winner) : "");
}

}  // namespace chesshive::modes
