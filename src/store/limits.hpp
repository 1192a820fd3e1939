// How much others can make this node store. Unlike the limits of the wire format these may change:
// what is refused is as if lost in the mail, and a seal or a later sync makes up for it.
#pragma once

#include "hive/limits.hpp"

namespace chesshive::store::limits {

// A member's quota grows with the age of the hive, and not with the time since its last mail, so
// that a backlog fits however late it comes.
struct Quota {
    std::int64_t at_first = 0;
    std::int64_t each_day = 0;
};

// For its moves, and again for its entries of each mode: a thousand callers who come every day.
// That is more than syncs can carry, so a newcomer that learns the hive's age late is not hindered.
constexpr Quota events{100'000, 2'000};

// For its moves beyond those that lines credit to it, with one more for each of those. They are
// dormant, rivals, illegal or behind a seal. Of an honest node's about one in eight is displaced,
// and a backlog that comes out of order is dormant until its earliest moves are in.
constexpr Quota idle_moves{50'000, 100};

// For its charters, seals and arbiter's entries, which wait in case it becomes the arbiter. Each
// may be megabytes long. This holds as many seals of usual games as may wait.
constexpr Quota ruling_bytes{32'000'000, 0};

// Anyone can send events that do not count. These hold a new member's play until it is admitted.
constexpr int waiting_per_node = 5'000;
constexpr int waiting_in_all = 50'000;

// Of each member: room for two events of the greatest size.
constexpr int parts = 2 * hive::limits::parts;

// Only a member's latest report is kept. This is twice one with all the boards and modes.
constexpr std::size_t report_bytes = 64'000;

// Anyone can ask to join, so only the latest requests are kept. A true one is repeated.
constexpr int applicants = 1'000;

// By which dupes are known: years of a busy hive's mail. A count, unlike an age, is safe from a
// wrong clock.
constexpr int marks = 200'000;

}  // namespace chesshive::store::limits
