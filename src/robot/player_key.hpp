// The key that PROTECT mails to a player: a password for netmail, whose senders can be forged.
#pragma once

#include "node/node.hpp"

namespace chesshive::robot {

// Sixty bits, as in K7M2-9QXP-4TRA.
std::string draw_key(const node::Node& node);

// Finds the keys in a message. Taking them out keeps them from being quoted or posted.
class KeyFinder {
public:
    // `key` is the sender's.
    explicit KeyFinder(std::optional<std::string> key) : key_(std::move(key)) {}

    // Gives what is left of a tidy line.
    std::string take_from(std::string_view line);

    bool has_key = false;
    bool has_wrong_key = false;

private:
    std::optional<std::string> key_;
};

}  // namespace chesshive::robot
