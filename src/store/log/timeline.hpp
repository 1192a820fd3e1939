// Counts and sums of each mode's entries over time, from which a span of any length is read in a
// few hundred steps. They are kept for each second, each 64 seconds, each 64 of those, and so on.
#pragma once

#include "hive/event.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

class Timeline : public Tables {
public:
    using Tables::Tables;

    // An entry that has come, with a count of 1, or has gone, with -1.
    void add(std::string_view mode, Time time, const hive::EventId& id, int count);

    // The entries that are stamped at `first` or later.
    hive::Span since(std::string_view mode, Time first) const;

    struct Place {
        Time time;
        int later = 0;  // how many have a later stamp
    };
    // Of the entry with this rank, where the latest has 0.
    Place at(std::string_view mode, int rank) const;
};

}  // namespace chesshive::store
