// Answers that wait for the end of the run, so that each person gets them in one mail.
#pragma once

#include "commands/reply.hpp"

namespace chesshive::robot {

// `view` is for the template of an answer. `msgid` is that of the mail which it answers.
void keep_answer(WriteTransaction& update, const commands::Reply& reply, const Json& view,
                 const std::optional<std::string>& msgid);

// Adds a notification of any kind to a mail. A kept answer adds to `view` as well.
void add_to_mail(commands::Reply& mail, Json& view, const node::Notification& notification);

// About as much as that adds.
std::size_t bytes_in_a_mail(const node::Notification& notification);

// The MSGID of the last mail that any of these answers.
std::optional<std::string> mail_answered_by(const std::vector<node::Notification>& all);

}  // namespace chesshive::robot
