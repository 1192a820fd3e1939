#include "store/games.hpp"

#include <algorithm>

#include "engine/notation.hpp"

namespace chesshive::store {

using hive::GameId;
using hive::Ply;
using hive::ScoredPly;

GameSummary summarise(GameId game, const hive::Line& line) {
    const bool has_last_move = line.end && !line.plies.empty();
    return {game,
            line.end,
            line.replay().position().fen(),
            line.length(),
            line.sealed_plies,
            line.final,
            has_last_move ? std::optional{day_of(line, line.length())} : std::nullopt};
}

std::optional<Ply> Games::replace(GameId game, const hive::Line& line, Tallies& tallies) {
    const auto before = plies(game);
    const auto after = score(line);
    const GameSummary now = summarise(game, line);
    // Even a move that changes no line may be shown, as displaced.
    mark_stale(game);
    if (before == after && summary(game) == now) {
        return std::nullopt;
    }
    replace_plies(game, before, after, tallies);
    database_.run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", game,
                  now.end ? std::optional{name(now.end->status)} : std::nullopt,
                  now.end ? now.end->verdict() : std::nullopt, now.fen, now.plies, now.sealed_plies,
                  now.final, now.ended_on);
    if (now.ended_on) {
        database_.run("INSERT OR IGNORE INTO endings (game) VALUES (?)", game);
    }
    const auto fork = std::ranges::mismatch(before, after, {}, &ScoredPly::uci, &ScoredPly::uci);
    return static_cast<Ply>(fork.in1 - before.begin()) + 1;
}

void Games::remove(GameId game, Tallies& tallies) {
    replace_plies(game, plies(game), {}, tallies);
    database_.run("DELETE FROM games WHERE game = ?", game);
    mark_stale(game);
}

void Games::replace_plies(GameId game, const std::vector<ScoredPly>& before,
                          const std::vector<ScoredPly>& after, Tallies& tallies) {
    auto [gone, added] = std::ranges::mismatch(before, after);
    if (gone != before.end()) {
        database_.run("DELETE FROM plies WHERE game = ? AND ply >= ?", game, gone->ply);
    }
    tallies.count(game, {gone, before.end()}, -1);
    for (const auto id : tallies.count(game, {added, after.end()}, +1)) {
        const auto& [player, node, time] = added->byline;
        database_.run("INSERT INTO plies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", game,
                      added->ply, added->uci, added->san, id, player.name, player.address, node,
                      time, added->day, added->earns_checkmate);
        ++added;
    }
}

std::optional<GameSummary> Games::summary(GameId game) {
    GameSummary found{game};
    std::optional<std::string> status;
    std::optional<std::string> winner;
    auto row = database_.query(
        "SELECT status, winner, fen, plies, sealed_plies, final, ended_on FROM games "
        "WHERE game = ?",
        game);
    if (!row.next(status, winner, found.fen, found.plies, found.sealed_plies, found.final,
                  found.ended_on)) {
        return std::nullopt;
    }
    if (status) {
        found.end = {chess::parse_status(*status).value_or(chess::Status::Abandoned),
                     hive::parse_color(winner.value_or(""))};
    }
    return found;
}

std::optional<hive::Line> Games::line(GameId game) {
    const auto found = summary(game);
    if (!found) {
        return std::nullopt;
    }
    hive::Line line{{}, found->end, found->sealed_plies, found->final};
    auto position = chess::Position::initial();
    for (auto& ply : plies(game)) {
        const auto move = chess::from_uci(position, ply.uci);
        if (!move) {
            database_.fail_as_damaged("a stored game holds an illegal move");
        }
        line.plies.push_back({*move, std::move(ply.byline)});
        position = position.after(*move);
    }
    return line;
}

std::vector<ScoredPly> Games::plies(GameId game, Ply first) {
    std::vector<ScoredPly> found;
    auto rows = database_.query(
        "SELECT ply, uci, san, name, address, node, time, day, checkmate FROM plies "
        "WHERE game = ? AND ply >= ? ORDER BY ply",
        game, first);
    ScoredPly ply;
    auto& [player, node, time] = ply.byline;
    while (rows.next(ply.ply, ply.uci, ply.san, player.name, player.address, node, time, ply.day,
                     ply.earns_checkmate)) {
        found.push_back(ply);
    }
    return found;
}

std::vector<GameId> Games::active(GameId low) {
    return database_.column<GameId>(
        "SELECT game FROM games INDEXED BY unended_games WHERE status IS NULL AND game >= ? "
        "ORDER BY game",
        low);
}

std::vector<GameId> Games::listed(GameId low) {
    return database_.column<GameId>(
        "SELECT game FROM games WHERE status IS NOT NULL OR game >= ? ORDER BY game", low);
}

std::vector<GameId> Games::not_final(hive::GameRange range) {
    return database_.column<GameId>(
        "SELECT game FROM games WHERE game BETWEEN ? AND ? AND NOT final ORDER BY game",
        range.first, range.last);
}

std::vector<GameId> Games::latest_ended(int most, hive::GameRange range) {
    return database_.column<GameId>(
        "SELECT game FROM games WHERE game BETWEEN ? AND ? AND status IS NOT NULL AND plies > 0 "
        "ORDER BY game DESC LIMIT ?",
        range.first, range.last, most);
}

std::vector<GameId> Games::ended_without_memo(std::string_view kind, int most) {
    return database_.column<GameId>(
        "SELECT game FROM games WHERE status IS NOT NULL AND plies > 0 AND NOT EXISTS "
        "(SELECT 1 FROM memos WHERE kind = ? AND key = CAST(game AS TEXT)) "
        "ORDER BY game DESC LIMIT ?",
        kind, most);
}

std::int64_t Games::last_ending() {
    return database_.first<std::int64_t>("SELECT max(seq) FROM endings").value_or(0);
}

std::vector<GameId> Games::ended_since(std::int64_t ending, int most) {
    return database_.column<GameId>(
        "SELECT game FROM endings JOIN games USING (game) WHERE seq > ? AND status IS NOT NULL "
        "ORDER BY seq DESC LIMIT ?",
        ending, most);
}

std::optional<GameId> Games::highest_with_moves() {
    return database_.first<GameId>("SELECT max(game) FROM plies");
}

void Games::mark_stale(GameId game) {
    database_.run("INSERT OR IGNORE INTO stale_games VALUES (?)", game);
}

void Games::mark_all_stale() {
    database_.run("INSERT OR IGNORE INTO stale_games SELECT game FROM games");
}

std::vector<GameId> Games::stale(int most) {
    return database_.column<GameId>("SELECT game FROM stale_games LIMIT ?", most);
}

void Games::mark_fresh(GameId game) {
    database_.run("DELETE FROM stale_games WHERE game = ?", game);
}

}  // namespace chesshive::store
