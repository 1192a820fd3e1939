// What `status`, `members` and `doctor` tell the sysop.
#pragma once

#include "cli/home.hpp"
#include "node/setting.hpp"
#include "render/json.hpp"

namespace chesshive::cli {

std::string describe_members(const ReadTransaction& state);

std::string describe_status(Home& home);
Json status_json(Home& home);

std::vector<node::Finding> examine(Home& home);

// "3 h ago"
std::string ago(std::optional<Time> then, Time now);

}  // namespace chesshive::cli
