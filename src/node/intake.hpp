// Checks each event that comes from outside, and puts it where it belongs.
#pragma once

#include "node/ledger.hpp"

namespace chesshive::node {

// Four times what any node writes.
constexpr std::size_t longest_body = 4 * hive::limits::body_bytes;

enum class Novelty { New, Known };

// A message of the sync echo. `origin` is the address in its origin line.
Result<Novelty> receive_body(Ledger& ledger, std::string_view body, std::optional<Address> origin);

// A logged event that another node passes on, in a sync or in a file.
Result<Novelty> receive_relayed(Ledger& ledger, std::string_view text);

}  // namespace chesshive::node
