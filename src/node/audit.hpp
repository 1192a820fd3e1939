// Checks a node's whole database against its log.
#pragma once

#include "node/node.hpp"

namespace chesshive::node {

struct Audit {
    std::int64_t events = 0;
    std::int64_t games = 0;
    std::vector<std::string> false_events;  // only a backup or the hive can mend these
    std::vector<std::string> wrong_state;   // `rebuild` mends these
};

// Checks every signature, then folds every game again in a temporary copy and compares. Changes
// nothing, and holds up no run.
Audit audit(Node& node);

// Only the signatures.
Audit audit_log(const store::EventLog& log, const hive::HiveId& hive);

}  // namespace chesshive::node
