// Turns the queue of outgoing messages into packets.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// Fixes the name and contents of each packet. Once that is committed, a packet that is written
// again after a crash is the same packet.
void make_outgoing_packets(WriteTransaction& update);

// Writes the packets, then strikes them off. Returns how many went to links.
int send_outgoing_packets(Node& node);

// Both of those, for mail that should not wait for the next run.
int pack(Node& node);

}  // namespace chesshive::node
