// The hashes of the passwords that open the pages, by the key of the name that set each.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

class Passwords : public Tables {
public:
    using Tables::Tables;

    std::optional<std::string> of(const Player& player) const {
        return database_.first<std::string>("SELECT hash FROM passwords WHERE player = ?",
                                            player.key());
    }

    void set(const Player& player, std::string_view hash) {
        database_.run("REPLACE INTO passwords VALUES (?, ?)", player.key(), hash);
    }

    void remove(const Player& player) {
        database_.run("DELETE FROM passwords WHERE player = ?", player.key());
    }
};

}  // namespace chesshive::store
