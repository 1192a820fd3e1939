// What the arbiter saw of each game at its previous advance.
#pragma once

#include "hive/arbiter.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

class Observations : public Tables {
public:
    using Tables::Tables;

    std::optional<hive::Observation> of(GameId game) const;
    void forget_all_but(hive::GameRange unsealed);
    void replace(const std::vector<hive::ObservedGame>& games);
};

}  // namespace chesshive::store
