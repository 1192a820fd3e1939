// Days on which a person's clocks stand still.
#pragma once

#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

// In any 365.
constexpr int vacation_days = 30;

class Vacations {
public:
    // Those that a node has signed for a person.
    Vacations(const ReadTransaction& state, const std::string& person, Address node);

    Duration within(Time from, Time to) const;
    // A day that has begun is used.
    int days_left(Time now) const;

private:
    struct Stretch {
        Time start;
        Time end;
    };

    std::vector<Stretch> stretches_;
};

// When the latest ends, or ended. Nothing if the person has since returned.
std::optional<Time> end_of_vacation(const ReadTransaction& state, const std::string& person,
                                    Address node);

// It begins now, in place of what is left of any other. So one of no days is a return.
hive::Entry vacation_entry(const Player& player, int days);

std::string_view vacation_table();
void index_vacation(Database& tables, const StoredEntry& entry);
// The people whose vacations have been indexed since the last time.
std::vector<std::string> take_vacationers(Database& tables);

}  // namespace chesshive::modes::duels
