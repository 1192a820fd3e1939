// One run of the scheduled job, from the inbound to the outbox.
#pragma once

#include "node/write_transaction.hpp"
#include "tosser/message.hpp"

namespace chesshive::node {

// Whoever puts things into words for players. Its mail is committed with the work that caused it.
class Correspondent {
public:
    virtual ~Correspondent() = default;

    virtual void answer(WriteTransaction& update, const ftn::Message& request) = 0;
    // Once in each run, for notifications and for mail that goes by the clock.
    virtual void write_what_is_due(WriteTransaction& update) = 0;
};

// Returns the number of packets that it left for the mailer.
int run(Node& node, Correspondent& correspondent);

}  // namespace chesshive::node
