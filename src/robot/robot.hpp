// The netmail robot: it obeys players' commands, and writes them one reply to a message.
#pragma once

#include "node/run.hpp"
#include "robot/orders.hpp"

namespace chesshive::robot {

// Every command that a node with these modes takes by mail.
Verbs verbs_by_mail(const node::Modes& modes);

class Robot : public node::Correspondent {
public:
    explicit Robot(Templates& templates) : templates_(templates) {}

    void answer(WriteTransaction& update, const ftn::Message& message) override;
    void write_what_is_due(WriteTransaction& update) override;

private:
    Templates& templates_;
};

}  // namespace chesshive::robot
