#include "store/derived/games.hpp"

#include <algorithm>

#include "store/derived/lines.hpp"
#include "store/local/people.hpp"

namespace chesshive::store {

using hive::ScoredPly;

GameSummary summary_of(GameId game, GameKind kind, const hive::Line& line) {
    const bool was_played = line.ended_at && !line.plies.empty();
    const bool is_usual = line.start == chess::Position::initial() && line.nominal(0) == 0;
    return {game,
            std::string{kind.name},
            line.end,
            line.replay().position().fen(),
            line.length(),
            line.sealed_plies,
            line.final,
            was_played ? std::optional{utc_day(*line.ended_at)} : std::nullopt,
            line.ended_at,
            is_usual ? std::nullopt : std::optional{line.start.fen()},
            line.is_waiting,
            line.seats};
}

chess::Position GameSummary::start_position() const {
    return start ? *chess::Position::from_fen(*start) : chess::Position::initial();
}

std::optional<Ply> Games::replace(GameId game, GameKind kind, const hive::Line& line,
                                  Tallies& tallies) {
    const auto before = this->line(game);
    // Even a move that changes no line may be shown, as displaced.
    mark_stale(game);
    if (before == line) {
        return std::nullopt;
    }
    const hive::Line none;
    const hive::Line& old = before ? *before : none;
    replace_plies(game, kind.is_ranked, old, line, tallies);
    const GameSummary now = summary_of(game, kind, line);
    database_.run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game,
                  now.end ? std::optional{name(now.end->status)} : std::nullopt,
                  now.end ? now.end->verdict() : std::nullopt, now.fen, now.plies, now.sealed_plies,
                  now.final, now.ended_on, now.ended_at, now.kind, now.start, now.is_waiting);
    for (int side = 0; const auto& seat : line.seats) {
        database_.run("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", game, side++,
                      People{database_}.person_of(seat), seat.player.name, seat.player.address,
                      seat.node, seat.time, !now.end, now.end && !now.final);
    }
    if (now.ended_on) {
        database_.run("INSERT OR IGNORE INTO endings (game) VALUES (?)", game);
    }
    const auto move = &hive::PlayedMove::move;
    const auto fork = std::ranges::mismatch(old.plies, line.plies, {}, move, move);
    return static_cast<Ply>(fork.in1 - old.plies.begin()) + 1;
}

void Games::remove(GameId game, Tallies& tallies) {
    replace_plies(game, Lines{database_}.is_ranked(game), line(game).value_or(hive::Line{}), {},
                  tallies);
    database_.run("DELETE FROM games WHERE game = ?", game);
    database_.run("DELETE FROM seats WHERE game = ?", game);
    mark_stale(game);
}

void Games::replace_plies(GameId game, bool is_ranked, const hive::Line& before,
                          const hive::Line& after, Tallies& tallies) {
    if (before.plies != after.plies) {
        Lines{database_}.replace(game, is_ranked, after.plies);
    }
    const auto old_plies = score(before);
    const auto new_plies = score(after);
    const auto [gone, added] = std::ranges::mismatch(old_plies, new_plies);
    tallies.count(game, {gone, old_plies.end()}, -1, is_ranked);
    tallies.count(game, {added, new_plies.end()}, +1, is_ranked);
}

std::optional<GameSummary> Games::summary(GameId game) const {
    GameSummary found{game};
    std::optional<std::string> status;
    std::optional<std::string> winner;
    auto row = database_.query(
        "SELECT status, winner, fen, plies, sealed_plies, final, ended_on, ended_at, kind, start, "
        "waiting FROM games WHERE game = ?",
        game);
    if (!row.next(status, winner, found.fen, found.plies, found.sealed_plies, found.final,
                  found.ended_on, found.ended_at, found.kind, found.start, found.is_waiting)) {
        return std::nullopt;
    }
    if (status) {
        found.end = {chess::parse_status(*status).value_or(chess::Status::Abandoned),
                     hive::parse_color(winner.value_or(""))};
    }
    found.seats = database_.column<Byline>(
        "SELECT name, address, node, time FROM seats WHERE game = ? ORDER BY side", game);
    return found;
}

std::optional<hive::Line> Games::line(GameId game) const {
    const auto found = summary(game);
    if (!found) {
        return std::nullopt;
    }
    const auto start = found->start_position();
    return hive::Line{Lines{database_}.plies(game, start),
                      found->end,
                      found->sealed_plies,
                      found->final,
                      start,
                      found->ended_at,
                      found->seats,
                      found->is_waiting};
}

std::vector<ScoredPly> Games::plies(GameId game, Ply first) const {
    auto found = score(line(game).value_or(hive::Line{}));
    std::erase_if(found, [&](const ScoredPly& each) { return each.ply < first; });
    return found;
}

std::vector<GameId> Games::all(hive::GameRange range) const {
    return database_.column<GameId>(
        "SELECT game FROM games WHERE game BETWEEN ? AND ? ORDER BY game", range.first, range.last);
}

std::vector<GameId> Games::unended(hive::GameRange range) const {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY unended_games "
        "WHERE status IS NULL AND game BETWEEN ? AND ? ORDER BY game",
        range.first, range.last);
}

std::vector<GameId> Games::being_played(hive::GameRange range) const {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY begun_games "
        "WHERE status IS NULL AND NOT waiting AND game BETWEEN ? AND ? ORDER BY game",
        range.first, range.last);
}

std::vector<GameId> Games::not_final(hive::GameRange range) const {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY unsealed_games "
        "WHERE game BETWEEN ? AND ? AND NOT final ORDER BY game",
        range.first, range.last);
}

std::vector<GameId> Games::unended_with_a_seat_for(const std::string& person) const {
    return database_.column<GameId>(
        "SELECT DISTINCT game FROM seats INDEXED BY unended_seats "
        "WHERE is_unended AND person = ? ORDER BY time, game",
        person);
}

std::vector<GameId> Games::latest_ended(int most) const {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY latest_games WHERE ended_on IS NOT NULL "
        "ORDER BY ended_at DESC, game DESC LIMIT ?",
        most);
}

std::vector<GameId> Games::highest_ended(int most, hive::GameRange range) const {
    return database_.column<GameId>(
        "SELECT game FROM games WHERE game BETWEEN ? AND ? AND status IS NOT NULL AND plies > 0 "
        "ORDER BY game DESC LIMIT ?",
        range.first, range.last, most);
}

std::optional<GameId> Games::highest(hive::GameRange range) const {
    return database_.first<GameId>("SELECT max(game) FROM games WHERE game BETWEEN ? AND ?",
                                   range.first, range.last);
}

std::optional<GameId> Games::highest_with_moves(hive::GameRange range) const {
    return database_.first<GameId>("SELECT max(game) FROM lines WHERE game BETWEEN ? AND ?",
                                   range.first, range.last);
}

std::int64_t Games::last_ending() const {
    return database_.first<std::int64_t>("SELECT max(seq) FROM endings").value_or(0);
}

std::vector<GameId> Games::ended_since(std::int64_t ending, int most) const {
    return database_.column<GameId>(
        "SELECT game FROM endings JOIN games USING (game) WHERE seq > ? AND status IS NOT NULL "
        "ORDER BY seq DESC LIMIT ?",
        ending, most);
}

void Games::mark_stale(GameId game) {
    database_.run("INSERT OR IGNORE INTO stale_games VALUES (?)", game);
}

void Games::mark_all_stale() {
    database_.run("INSERT OR IGNORE INTO stale_games SELECT game FROM games");
}

std::vector<GameId> Games::stale(int most) const {
    return database_.column<GameId>("SELECT game FROM stale_games LIMIT ?", most);
}

void Games::mark_fresh(GameId game) {
    database_.run("DELETE FROM stale_games WHERE game = ?", game);
}

std::vector<GameId> Games::unsealed_endings(hive::GameRange range, int most) const {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY unsealed_endings WHERE status != 'abandoned' "
        "AND NOT final AND game BETWEEN ? AND ? ORDER BY ended_at DESC LIMIT ?",
        range.first, range.last, most);
}

std::vector<GameId> Games::unsealed_endings_of(const std::string& person) const {
    return database_.column<GameId>(
        "SELECT DISTINCT game FROM seats INDEXED BY unsealed_seats CROSS JOIN games USING (game) "
        "WHERE awaits_seal AND person = ? AND status != 'abandoned' ORDER BY ended_at DESC",
        person);
}

}  // namespace chesshive::store
