// The node's own day, by which the daily limit resets.
#pragma once

#include <string>

#include "base/time.hpp"

namespace chesshive::node {

struct LocalDay {
    Time start;
    Time end;
};

// `zone` is a name such as Europe/Berlin.
LocalDay local_day(const std::string& zone, Time time);

// 2026-02-06 00:00 CET
std::string format_local(const std::string& zone, Time time);

// Whether the other functions take this name.
bool is_zone(const std::string& name);

// The name as the system spells it.
std::optional<std::string> find_zone(const std::string& name);

std::string system_zone();

}  // namespace chesshive::node
