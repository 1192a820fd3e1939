#include "store/local/own_moves.hpp"

namespace chesshive::store {

void OwnMoves::add(const OwnMove& move) {
    database_.run(
        "INSERT INTO own_moves (game, ply, san, name, address, time, charset, gateway, "
        "gated_address) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        move.game, move.ply, move.san, move.player.name, move.player.address, move.time,
        move.contact.charset, move.contact.gateway, move.contact.gated_address);
}

void OwnMoves::record_change(GameId game, Ply fork) {
    database_.run(
        "UPDATE own_moves SET to_review = 1, fork = iif(ply >= ?2, min(?2, ifnull(fork, ?2)), "
        "fork) "
        "WHERE game = ?1",
        game, fork);
}

std::vector<OwnMove> OwnMoves::to_review() const {
    std::vector<OwnMove> found;
    auto rows = database_.query(
        "SELECT game, ply, san, name, address, time, charset, gateway, gated_address, standing, "
        "fork, seq FROM own_moves WHERE to_review ORDER BY seq");
    OwnMove move;
    while (rows.next(move.game, move.ply, move.san, move.player, move.time, move.contact.charset,
                     move.contact.gateway, move.contact.gated_address, move.standing, move.fork,
                     move.seq)) {
        found.push_back(move);
    }
    return found;
}

void OwnMoves::reviewed(const OwnMove& move, bool standing) {
    database_.run("UPDATE own_moves SET standing = ?, fork = NULL, to_review = 0 WHERE seq = ?",
                  standing, move.seq);
}

void OwnMoves::remove(const OwnMove& move) {
    database_.run("DELETE FROM own_moves WHERE seq = ?", move.seq);
}

std::vector<Player> OwnMoves::players_in(hive::GameRange range) const {
    return database_.column<Player>(
        "SELECT DISTINCT name, address FROM own_moves WHERE game BETWEEN ? AND ? AND standing",
        range.first, range.last);
}

}  // namespace chesshive::store
