// The key that PROTECT mails to a player: a password for netmail, whose senders can be forged.
#pragma once

#include "node/node.hpp"

namespace chesshive::robot {

// Sixty bits, as in K7M2-9QXP-4TRA.
std::string draw_key(const node::Node& node);

// Letter case, hyphens and spaces matter to neither of these.
bool is_same_key(std::string_view key, std::string_view offer);
bool is_as_long_as_a_key(std::string_view text);

// Just as a key is mailed, and as no words are: somebody's key, or a slip for it.
bool is_written_as_a_key(std::string_view word);

}  // namespace chesshive::robot
