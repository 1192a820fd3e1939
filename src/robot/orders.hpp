// Finds the commands in mail as people write it, among greetings, quotes and signatures.
#pragma once

#include "commands/verb.hpp"
#include "tosser/message.hpp"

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
};

struct Orders {
    std::vector<Order> all;
    std::vector<std::string> keys;  // whatever was offered as one
    bool has_too_many = false;
};

// A bare move is taken for a MOVE, which must be among the verbs.
Orders read_orders(const ftn::Message& message, const Verbs& verbs);

// The board that a reply's subject names, as in "Re: Game #42, 15...", with its nominal ply.
std::optional<store::Shown> board_in_subject(std::string_view subject);

}  // namespace chesshive::robot
