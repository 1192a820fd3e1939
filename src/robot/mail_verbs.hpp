// The commands by which a player protects their name, and confirms what is held. They mean nothing
// but by mail.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::robot {

constexpr std::string_view yes = "YES";
constexpr std::string_view no = "NO";

commands::Verbs mail_verbs();

}  // namespace chesshive::robot
