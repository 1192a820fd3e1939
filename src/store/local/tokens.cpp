#include "store/local/tokens.hpp"

namespace chesshive::store {

void Tokens::add(const hive::Hash& hash, TokenKind kind, const Player& player, Time now,
                 Duration lifetime) {
    // Counted by kind, so that a forger's requests for links end no session.
    constexpr int kept = 20;
    database_.run(
        "DELETE FROM tokens WHERE expires <= ? OR seq IN (SELECT seq FROM tokens "
        "WHERE player = ? AND kind = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)",
        now, player.key(), kind, kept - 1);
    database_.run(
        "INSERT INTO tokens (hash, kind, player, name, address, expires) VALUES (?, ?, ?, ?, ?, ?)",
        hash, kind, player.key(), player.name, player.address, now + lifetime);
}

std::optional<Player> Tokens::holder(const hive::Hash& hash, TokenKind kind, Time now) const {
    return database_
        .query("SELECT name, address FROM tokens WHERE hash = ? AND kind = ? AND expires > ?", hash,
               kind, now)
        .first(&Player::name, &Player::address);
}

void Tokens::remove(const hive::Hash& hash) {
    database_.run("DELETE FROM tokens WHERE hash = ?", hash);
}

void Tokens::remove_all_of(const Player& player) {
    database_.run("DELETE FROM tokens WHERE player = ?", player.key());
}

}  // namespace chesshive::store
