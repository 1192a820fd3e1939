// Sign-in links and sessions. Only their hashes are kept, so a copy of the database opens nothing.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

// Stored as numbers. The last marks a session that a link has only just opened.
enum class TokenKind { Link = 0, Session = 1, Fresh = 2 };

class Tokens : public Tables {
public:
    using Tables::Tables;

    // Also drops those that have expired, and the player's oldest beyond a handful.
    void add(const hive::Hash& hash, TokenKind kind, const Player& player, Time now,
             Duration lifetime);
    std::optional<Player> holder(const hive::Hash& hash, TokenKind kind, Time now) const;
    void remove(const hive::Hash& hash);
    void remove_all_of(const Player& player);
};

}  // namespace chesshive::store
