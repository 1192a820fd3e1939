// What `status` and `members` tell the sysop.
#pragma once

#include "cli/home.hpp"
#include "node/state.hpp"

namespace chesshive::cli {

struct MemberRow {
    Address address;
    std::string_view role;  // arbiter, member, unsigned, applicant or key-change
    std::optional<hive::PublicKey> key;
    std::optional<Time> heard;
    std::vector<hive::GameId> differing;
};

// The members, then the join requests.
std::vector<MemberRow> member_rows(const node::State& state);
std::string describe_members(const node::State& state);

std::string describe_status(Home& home);

// "3 h ago"
std::string ago(std::optional<Time> then, Time now);

}  // namespace chesshive::cli
