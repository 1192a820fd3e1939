// The hashes of the passwords that open the pages, by the key of the name that set each.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

class Passwords {
public:
    explicit Passwords(Database& database) : database_(database) {}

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

private:
    Database& database_;
};

}  // namespace chesshive::store
