// The netmail robot: it obeys players' commands, and writes them one reply to a message.
#pragma once

#include "node/run.hpp"
#include "render/templates.hpp"

namespace chesshive::robot {

class Robot : public node::Correspondent {
public:
    explicit Robot(render::Templates& templates) : templates_(templates) {}

    void answer(node::Ledger& ledger, const ftn::Message& request) override;
    void tell(node::Ledger& ledger, const node::Notice& notice) override;

private:
    render::Templates& templates_;
};

}  // namespace chesshive::robot
