// How much the log holds from each node, by kind. A transaction counts in memory, so that an event
// costs no query.
#pragma once

#include <map>

#include "store/db/database.hpp"

namespace chesshive::store {

class Holdings : public Tables {
public:
    struct Holding {
        std::int64_t amount = 0;
        std::int64_t quota = 0;  // as much as is known to be allowed; it is not stored
    };

    using Tables::Tables;

    Holding& of(Address node, const std::string& kind);
    void write();
    // For when the table has been emptied.
    void forget() { held_.clear(); }

private:
    std::map<std::pair<Address, std::string>, Holding> held_;
};

}  // namespace chesshive::store
