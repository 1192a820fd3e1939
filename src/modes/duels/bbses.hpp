// The BBSes of the hive's members. Each member says what its own is called, and where it is.
#pragma once

#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

struct Bbs {
    Address address;
    std::string name;  // empty if its sysop has given none
};

std::string_view bbs_table();
void index_bbs(Database& tables, const StoredEntry& entry);

// In each run. It posts an entry only when that has changed.
void tell_of_the_bbs(WriteTransaction& update);

Bbs bbs_of(const ReadTransaction& state, Address member);
std::vector<hive::Member> members_at(const ReadTransaction& state, Address bbs);

}  // namespace chesshive::modes::duels
