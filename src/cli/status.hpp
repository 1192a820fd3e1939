// What `status` and `members` tell the sysop.
#pragma once

#include "cli/home.hpp"
#include "node/read_transaction.hpp"
#include "render/json.hpp"

namespace chesshive::cli {

std::string describe_members(const ReadTransaction& state);

std::string describe_status(Home& home);
Json status_json(Home& home);

// "3 h ago"
std::string ago(std::optional<Time> then, Time now);

}  // namespace chesshive::cli
