// What is a person's own at a node, as a text that changes whenever any of it does.
#pragma once

#include "simulator/station.hpp"

namespace chesshive::sim {

// Their seats, rating, credits and wishes, and where and whether their mail goes. Only they may
// change any of that.
std::string belongings_of(Station& station, const hive::Player& player);

// Whatever anyone may do in their name, or have mailed to them.
std::string public_record_of(Station& station, const hive::Player& player);

}  // namespace chesshive::sim
