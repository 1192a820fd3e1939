// A hive's history as a file: one signed event to a line, so that it proves itself.
#pragma once

#include <iosfwd>

#include "node/node.hpp"

namespace chesshive::node {

// Plain moves are left out, since only a seal can vouch for them. Returns the number of events.
std::int64_t export_history(Node& node, std::ostream& file);

struct Imported {
    std::int64_t added = 0;
    std::int64_t known = 0;
    std::int64_t refused = 0;
    std::string first_refusal;
};

// Each event is checked as if it had come by mail. A bad line does not stop the rest.
Imported import_history(Node& node, std::istream& file);

}  // namespace chesshive::node
