// Compares other nodes' reports with this node's games, to decide what is worth sending again.
// A report steers repair, and never changes state.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::node {

hive::Report own_report(const ReadTransaction& state);

// Events of the log, the most useful first.
struct Repairs {
    std::vector<store::Seq> needed;  // some report shows that they are lacking
    std::vector<store::Seq> spare;   // sent if there is room, for the nodes that have not reported
};

Repairs plan_repairs(const ReadTransaction& state);

// Whether a member must sync at this tick, and not leave it to chance.
bool must_speak_up(const ReadTransaction& state);

// The reported games that have taken another course here, or gone further there.
std::vector<GameId> differing_boards(const ReadTransaction& state, const hive::Report& report);

// The latest of each member that has reported since then.
std::vector<hive::Report> reports_since(const ReadTransaction& state, Time since);

// Whether a member's latest report shows that it lacks a mode of this node's, as an earlier release
// does.
bool is_older(const ReadTransaction& state, Address member);

}  // namespace chesshive::node
