// Syncs: the messages in which a node reports its boards and passes on what others lack.
#pragma once

#include "node/mail/post.hpp"

namespace chesshive::node {

// Packs signed events into as few syncs as will hold them.
class Relay {
public:
    Relay(WriteTransaction& update, Audience audience,
          std::optional<hive::Report> report = std::nullopt);

    // Whether the event would go without another message being begun.
    bool has_room_for(const hive::Record& event) const;
    void add(const hive::Record& event);

    // Those sent, and the one being filled.
    int messages() const { return sent_ + 1; }
    void finish();

private:
    WriteTransaction& update_;
    Audience audience_;
    hive::Sync sync_;
    std::size_t bytes_ = 0;
    int sent_ = 0;
};

// Goes to the links whose previous sync has left the outbox.
void send_sync(WriteTransaction& update);

}  // namespace chesshive::node
