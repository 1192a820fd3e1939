// The BBS accounts that have called the door or the WebDoor, and the name that each plays by.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

// It is known by its two names together. Their letter case does not matter, but their spaces do.
struct Account {
    Player alias;
    Player real;  // the same as the alias, if the BBS gives only one
};

class Accounts : public Tables {
public:
    using Tables::Tables;

    // Says whether it is new.
    bool add(const Account& account);
    std::vector<Account> all() const;

    // One of its own two names. Nothing while it only watches.
    std::optional<Player> player_of(const Account& account) const;
    void set_player(const Account& account, const Player& name);

    bool is_played_by_any(const Player& name) const;
    // Those that play by this name are weighed anew at their next call.
    void release(const Player& name);
};

}  // namespace chesshive::store
