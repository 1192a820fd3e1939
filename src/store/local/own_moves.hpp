// The moves that this node admitted, followed until they are sealed so that players can be told.
#pragma once

#include "hive/types.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

// What netmail to a player needs besides their name and address.
struct Contact {
    std::optional<std::string> charset;
    std::optional<std::string> gateway;  // the name that gated mail is sent to
    std::optional<std::string> gated_address;
};

struct OwnMove {
    GameId game;
    Ply ply = 0;
    std::string san;
    Player player;
    Time time;
    Contact contact;
    bool standing = true;     // as the player last heard
    std::optional<Ply> fork;  // where the line last left the one that held this move
    std::int64_t seq = 0;
};

class OwnMoves : public Tables {
public:
    using Tables::Tables;

    void add(const OwnMove& move);
    void record_change(GameId game, Ply fork);
    std::vector<OwnMove> to_review() const;
    // Whose moves stand in these games.
    std::vector<Player> players_in(hive::GameRange range) const;
    void reviewed(const OwnMove& move, bool standing);
    void remove(const OwnMove& move);
};

}  // namespace chesshive::store
