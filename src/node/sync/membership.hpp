// Founding and joining a hive, and every change to its charter.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// Each of these two is the first thing done to a new database.
void found_hive(Node& node);
void join_hive(Node& node, const hive::Invite& invite);

// Asks the arbiter to list this node's newest key.
void ask_to_join(WriteTransaction& update);
bool has_newest_key_listed(const ReadTransaction& state);
bool is_expelled(const ReadTransaction& state);

// Signs the charter with the next serial, unless it is the present one.
void amend_charter(WriteTransaction& update, hive::Charter charter);

// The charter's rules as the config sets them, and its boards for the past week's players.
hive::Charter with_settings(const ReadTransaction& state, hive::Charter charter);

// Applies the config's rules and, under open enrolment, admits addresses never listed before.
void maintain_charter(WriteTransaction& update);

// Join requests for keys that the charter does not list.
std::vector<store::Applicant> applicants(const ReadTransaction& state);

// The fingerprint, or its beginning, is needed only if several keys ask for the address.
Result<hive::PublicKey> admit(WriteTransaction& update, Address address,
                              std::string_view fingerprint);
Result<Done> admit_unsigned(WriteTransaction& update, Address address);
Result<Done> expel(WriteTransaction& update, Address address);

// Makes this node the arbiter under its newest key, signing the charter and every seal again.
Result<Done> take_over(WriteTransaction& update);

// Trusts the arbiter of this invite in place of the present one.
Result<Done> pin_arbiter(WriteTransaction& update, const hive::Invite& invite);

struct MemberRow {
    Address address;
    std::string_view role;  // arbiter, member, unsigned, applicant or key-change
    std::optional<hive::PublicKey> key;
    std::optional<Time> heard;
    bool is_listed = true;
};

// The members, then the join requests.
std::vector<MemberRow> member_rows(const ReadTransaction& state);

}  // namespace chesshive::node
