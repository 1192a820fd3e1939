// The netmail robot: it obeys players' commands, and writes them one reply to a message.
#pragma once

#include "node/run.hpp"
#include "robot/orders.hpp"

namespace chesshive::robot {

// Every command that the robot itself knows.
Verbs own_verbs();

class Robot : public node::Correspondent {
public:
    explicit Robot(render::Templates& templates, Verbs verbs = own_verbs())
        : templates_(templates), verbs_(std::move(verbs)) {}

    void answer(node::Ledger& ledger, const ftn::Message& request) override;
    void tell(node::Ledger& ledger, const node::Notice& notice) override;
    void write_what_is_due(node::Ledger& ledger) override;

private:
    void reply(Conversation& talk, const ftn::Message& request, render::View view);

    render::Templates& templates_;
    Verbs verbs_;
};

}  // namespace chesshive::robot
