// The key that PROTECT mails to a player: a password for netmail, whose senders can be forged.
#pragma once

#include "node/node.hpp"

namespace chesshive::robot {

// Sixty bits, as in K7M2-9QXP-4TRA.
std::string draw_key(const node::Node& node);

bool has_form_of_key(std::string_view word);

// Letter case, spaces and dashes do not matter.
bool is_offered(std::string_view key, const std::vector<std::string>& offers);

}  // namespace chesshive::robot
