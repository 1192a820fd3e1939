// A node whose backup has been restored lacks what has happened since, even what it signed itself.
// It decides nothing until it has that back, or it could contradict itself.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// After which it goes on regardless, so that no member can stop play.
constexpr Duration longest_catching_up = std::chrono::days{2};

// For a home whose database has just been put back.
void after_restore(WriteTransaction& update);
// Also for a node that is sent an event of its own which it lacks, as after a copy by hand.
void begin_catching_up(WriteTransaction& update);

bool is_catching_up(const ReadTransaction& state);
// In each run, with the time for which mail has worked since the last.
void review_catching_up(WriteTransaction& update, Duration step);

// Why the sysop must wait with a decision, if they must.
std::optional<Error> refusal_to_decide(const ReadTransaction& state);

// Whether the reports show entries of a mode that are missing here, as when mail has been lost.
// That too holds for `longest_catching_up` at most.
bool waits_for_entries(WriteTransaction& update, std::string_view mode,
                       std::span<const hive::Report> reports);

}  // namespace chesshive::node
