#include "store/local/own_moves.hpp"

namespace chesshive::store {
namespace {

// Players who never come back must not make `status` grow for ever.
constexpr int notices_kept = 1'000;

}  // namespace

void OwnMoves::add(const OwnMove& move) {
    database_.run(
        "INSERT INTO own_moves (game, ply, san, name, address, time, charset, gateway, "
        "gated_address) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        move.game, move.ply, move.san, move.player.name, move.player.address, move.time,
        move.contact.charset, move.contact.gateway, move.contact.gated_address);
}

void OwnMoves::record_change(hive::GameId game, hive::Ply fork) {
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
    while (rows.next(move.game, move.ply, move.san, move.player.name, move.player.address,
                     move.time, move.contact.charset, move.contact.gateway,
                     move.contact.gated_address, move.standing, move.fork, move.seq)) {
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

void OwnMoves::hold_notice(const hive::Player& player, std::string_view text) {
    database_.run("INSERT INTO notices (player, name, text) VALUES (?, ?, ?)", player.key(),
                  player.name, text);
    database_.run("DELETE FROM notices WHERE seq <= ?", database_.last_row() - notices_kept);
}

void OwnMoves::hand_notices_over(const std::string& person, const std::string& to) {
    database_.run("UPDATE notices SET player = ? WHERE player = ?", to, person);
}

std::vector<HeldNotice> OwnMoves::held_notices() const {
    std::vector<HeldNotice> found;
    auto rows = database_.query("SELECT name, text FROM notices ORDER BY seq");
    for (HeldNotice notice; rows.next(notice.name, notice.text);) {
        found.push_back(notice);
    }
    return found;
}

std::vector<std::string> OwnMoves::notices_for(const hive::Player& player) const {
    return database_.column<std::string>("SELECT text FROM notices WHERE player = ? ORDER BY seq",
                                         player.key());
}

void OwnMoves::drop_notice(const hive::Player& player, std::string_view text) {
    database_.run("DELETE FROM notices WHERE player = ? AND text = ?", player.key(), text);
}

std::vector<std::string> OwnMoves::take_notices(const hive::Player& player) {
    auto texts = notices_for(player);
    database_.run("DELETE FROM notices WHERE player = ?", player.key());
    return texts;
}

}  // namespace chesshive::store
