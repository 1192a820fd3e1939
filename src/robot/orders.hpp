// Finds the commands in mail as people write it, among greetings, quotes and signatures.
#pragma once

#include "commands/verb.hpp"
#include "robot/recall.hpp"

namespace chesshive::robot {

using commands::Verb;
using commands::Verbs;

// Far more than anyone needs in a day.
constexpr std::size_t most_orders = 20;

struct Order {
    const Verb* verb = nullptr;
    std::string arguments;
    std::string line;  // as it was written
    bool is_in_subject = false;
    // If not, the line only looks like a command, and `verb` is the nearest.
    bool is_understood = true;
    bool is_bare = false;                   // it has no verb
    bool is_shouted = false;                // its verb is in capitals, or marked
    bool is_unsure = false;                 // it may be only a question or a jest
    std::vector<GameId> games_spoken_of{};  // since the order before it
};

struct Orders {
    std::vector<Order> all;
    // What is left unobeyed though it may have been meant, and why.
    std::vector<Success> doubts;
    bool has_key = false;
    bool has_wrong_key = false;
};

// A bare move is taken for a MOVE, which must be among the verbs. `key` is the sender's.
Orders read_orders(const ftn::Message& message, const Verbs& verbs, const Recall& recall,
                   const std::optional<std::string>& key);

}  // namespace chesshive::robot
