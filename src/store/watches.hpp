// What the arbiter saw of each game at its previous advance.
#pragma once

#include "hive/arbiter.hpp"
#include "store/database.hpp"

namespace chesshive::store {

class Watches {
public:
    explicit Watches(Database& database) : database_(database) {}

    std::optional<hive::Watch> of(hive::GameId game);
    void forget_all_but(hive::GameRange unsealed);
    void replace(const std::vector<hive::WatchedGame>& games);

private:
    Database& database_;
};

}  // namespace chesshive::store
