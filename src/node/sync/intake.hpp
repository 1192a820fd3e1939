// Checks each event that comes from outside, and puts it where it belongs.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// Four times what any node writes.
constexpr std::size_t longest_body = 4 * hive::limits::body_bytes;

enum class Novelty { New, Known };

// A message of the sync echo, as far as it can be judged with no database.
struct Body {
    Result<hive::Event> event;
    bool is_authentic = false;
};

// The echo may carry other programs' messages too. Each of ours, sound or not, has JSON that names
// its hive, or gives the position after a move.
bool is_meant_for_a_hive(std::string_view text);

// `origin` is the address in the message's origin line.
Body read_body(std::string_view text, const hive::HiveId& hive, std::optional<Address> origin);
Result<Novelty> receive_body(WriteTransaction& update, const Body& body);

// A logged event that another node passes on, in a sync or in a file.
Result<Novelty> receive_relayed(WriteTransaction& update, std::string_view text);

}  // namespace chesshive::node
