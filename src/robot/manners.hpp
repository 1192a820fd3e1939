// Mail that is neither obeyed nor answered, since an answer could start a loop.
#pragma once

#include "tosser/message.hpp"

namespace chesshive::robot {

// What it is, in words for the log; nothing for a person's mail.
std::optional<std::string_view> kind_of_automatic_mail(const ftn::Message& message,
                                                       std::string_view own_name);

}  // namespace chesshive::robot
