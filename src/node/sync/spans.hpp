// Finds the entries that two nodes do not share. Each reports sums over spans of time: short ones
// for the recent past, and wherever it has seen a difference, so that each sync narrows it down.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::node {

// For each mode that this node knows.
std::map<std::string, std::vector<hive::Span>> own_spans(const ReadTransaction& state);

// The entries that the report's sender may lack, the likeliest first.
std::vector<store::Seq> entries_lacking(const ReadTransaction& state, const hive::Report& report);

// Those since the tick before, which most nodes will not have had a turn to ask for.
std::vector<store::Seq> recent_entries(const ReadTransaction& state);

// Whether a report shows just the entries of a mode that this node holds.
bool agrees_on(const ReadTransaction& state, const hive::Report& report, const std::string& mode);

// Whether a report shows that its sender holds an entry of the mode that this node lacks.
bool is_behind(const ReadTransaction& state, const hive::Report& report, const std::string& mode);

// Whether a report shows entries that are missing here, or lacks some of this node's own, by more
// than the mail that was on its way.
bool calls_for_an_answer(const ReadTransaction& state, const hive::Report& report, Time heard_at);

}  // namespace chesshive::node
