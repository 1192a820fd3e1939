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

    void answer(node::Update& update, const ftn::Message& request) override;
    void tell(node::Update& update, const node::Notice& notice) override;
    void write_what_is_due(node::Update& update) override;

    struct Answer {
        std::string gist;  // the first paragraph
        std::string text;
        bool was_refused = false;
    };
    // One command from a player who needs no mail and no key. Nothing if it begins with no verb.
    std::optional<Answer> obey_locally(node::Update& update, const hive::Player& player,
                                       std::string_view line,
                                       std::optional<hive::Ply> ply = std::nullopt);

private:
    void reply(Conversation& talk, const ftn::Message& request, render::View view);

    render::Templates& templates_;
    Verbs verbs_;
};

}  // namespace chesshive::robot
