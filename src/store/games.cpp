#include "store/games.hpp"

#include "store/people.hpp"

#include <algorithm>

#include "engine/notation.hpp"

namespace chesshive::store {

using hive::GameId;
using hive::Ply;
using hive::ScoredPly;

GameSummary summary_of(GameId game, GameKind kind, const hive::Line& line) {
    const bool has_last_move = line.end && !line.plies.empty();
    const bool is_usual = line.start == chess::Position::initial() && line.nominal(0) == 0;
    return {game,
            std::string{kind.name},
            line.end,
            line.replay().position().fen(),
            line.length(),
            line.sealed_plies,
            line.final,
            has_last_move ? std::optional{day_of(line, line.length())} : std::nullopt,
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
    const auto stored = summary(game);
    const auto before = stored ? plies(*stored, 1) : std::vector<ScoredPly>{};
    const auto after = score(line);
    const GameSummary now = summary_of(game, kind, line);
    // Even a move that changes no line may be shown, as displaced.
    mark_stale(game);
    if (before == after && stored == now) {
        return std::nullopt;
    }
    replace_plies(game, kind, before, after, tallies);
    database_.run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game,
                  now.end ? std::optional{name(now.end->status)} : std::nullopt,
                  now.end ? now.end->verdict() : std::nullopt, now.fen, now.plies, now.sealed_plies,
                  now.final, now.ended_on, now.ended_at, now.kind, now.start, now.is_waiting);
    for (int side = 0; const auto& seat : line.seats) {
        database_.run("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", game, side++,
                      People{database_}.person_of(seat), seat.player.name, seat.player.address,
                      seat.node, seat.time);
    }
    if (now.ended_on) {
        database_.run("INSERT OR IGNORE INTO endings (game) VALUES (?)", game);
    }
    const auto fork = std::ranges::mismatch(before, after, {}, &ScoredPly::uci, &ScoredPly::uci);
    return static_cast<Ply>(fork.in1 - before.begin()) + 1;
}

void Games::remove(GameId game, Tallies& tallies) {
    const auto ranked = database_.first<bool>("SELECT ranked FROM plies WHERE game = ?", game);
    replace_plies(game, {.is_ranked = ranked == true}, plies(game), {}, tallies);
    database_.run("DELETE FROM games WHERE game = ?", game);
    database_.run("DELETE FROM seats WHERE game = ?", game);
    mark_stale(game);
}

void Games::replace_plies(GameId game, GameKind kind, const std::vector<ScoredPly>& before,
                          const std::vector<ScoredPly>& after, Tallies& tallies) {
    auto [gone, added] = std::ranges::mismatch(before, after);
    if (gone != before.end()) {
        database_.run("DELETE FROM plies WHERE game = ? AND ply >= ?", game, gone->ply);
    }
    tallies.count(game, {gone, before.end()}, -1, kind.is_ranked);
    for (const auto id : tallies.count(game, {added, after.end()}, +1, kind.is_ranked)) {
        const auto& [player, node, time] = added->byline;
        database_.run("INSERT INTO plies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game,
                      added->ply, added->uci, added->san, id, player.name, player.address, node,
                      time, added->day, added->earns_checkmate, kind.is_ranked);
        ++added;
    }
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
    auto seats = database_.query(
        "SELECT name, address, node, time FROM seats WHERE game = ? ORDER BY side", game);
    for (hive::Byline seat;
         seats.next(seat.player.name, seat.player.address, seat.node, seat.time);) {
        found.seats.push_back(seat);
    }
    return found;
}

std::optional<hive::Line> Games::line(GameId game) const {
    const auto found = summary(game);
    if (!found) {
        return std::nullopt;
    }
    hive::Line line{{},
                    found->end,
                    found->sealed_plies,
                    found->final,
                    found->start_position(),
                    found->ended_at,
                    found->seats,
                    found->is_waiting};
    auto position = line.start;
    for (auto& ply : plies(*found, 1)) {
        const auto move = chess::from_uci(position, ply.uci);
        if (!move) {
            database_.fail_as_damaged("a stored game holds an illegal move");
        }
        line.plies.push_back({*move, std::move(ply.byline)});
        position = position.after(*move);
    }
    return line;
}

std::vector<ScoredPly> Games::plies(GameId game, Ply first) const {
    const auto found = summary(game);
    return found ? plies(*found, first) : std::vector<ScoredPly>{};
}

std::vector<ScoredPly> Games::plies(const GameSummary& game, Ply first) const {
    std::vector<ScoredPly> found;
    auto rows = database_.query(
        "SELECT ply, uci, san, name, address, node, time, day, checkmate FROM plies "
        "WHERE game = ? AND ply >= ? ORDER BY ply",
        game.id, first);
    ScoredPly ply{.skipped = hive::next_ply(game.start_position()) - 1};
    auto& [player, node, time] = ply.byline;
    while (rows.next(ply.ply, ply.uci, ply.san, player.name, player.address, node, time, ply.day,
                     ply.earns_checkmate)) {
        found.push_back(ply);
    }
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

std::vector<GameId> Games::not_final(hive::GameRange range) const {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY unsealed_games "
        "WHERE game BETWEEN ? AND ? AND NOT final ORDER BY game",
        range.first, range.last);
}

std::vector<GameId> Games::unended_with_a_seat_for(const std::string& person) const {
    return database_.column<GameId>(
        "SELECT DISTINCT game FROM games INDEXED BY unended_games CROSS JOIN seats USING (game) "
        "WHERE status IS NULL AND person = ? ORDER BY time, game",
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

// A memo's key is the game's id as text.
std::vector<GameId> Games::latest_ended_without_memo(std::string_view kind, int most) const {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY latest_games WHERE ended_on IS NOT NULL AND NOT EXISTS "
        "(SELECT 1 FROM memos WHERE memos.kind = ? AND "
        "key = iif(game >> 56, char(game >> 56), '') || "
        "printf(iif(char(game >> 56) = 'D', '%013x', '%d'), game & ((1 << 56) - 1))) "
        "ORDER BY ended_at DESC, game DESC LIMIT ?",
        kind, most);
}

std::optional<GameId> Games::highest(hive::GameRange range) const {
    return database_.first<GameId>("SELECT max(game) FROM games WHERE game BETWEEN ? AND ?",
                                   range.first, range.last);
}

std::optional<GameId> Games::highest_with_moves(hive::GameRange range) const {
    return database_.first<GameId>("SELECT max(game) FROM plies WHERE game BETWEEN ? AND ?",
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

}  // namespace chesshive::store
