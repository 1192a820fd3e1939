// Whom a netmail says that it is from, and where its answer may safely go.
#pragma once

#include "node/read_transaction.hpp"
#include "tosser/message.hpp"

namespace chesshive::robot {

struct Sender {
    Player player;     // the person, under the name that they play by
    Player addressee;  // the name and address that are that person's own
    store::Contact contact;
    bool is_look_alike = false;  // so the writer may be somebody else, who gets no answer
};

// Nothing for mail that has the name of somebody behind a gateway, and did not come through it.
std::optional<Sender> identify_sender(const ReadTransaction& state, const ftn::Message& message);

}  // namespace chesshive::robot
