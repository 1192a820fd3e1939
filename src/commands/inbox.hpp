// A person's inbox as data, from which every way in draws it.
#pragma once

#include "commands/opponents.hpp"
#include "commands/reply.hpp"

namespace chesshive::commands {

// Of the reply's player, in its medium. The news is that which is due in the channel.
Json inbox_json(const Reply& reply, store::Channel channel = store::Channel::Inbox);

Json waiting_json(const Reply& reply, const Opponents& opponents, const node::InboxRow& row);

// One of those as a line of a table.
std::string waiting_line(const Json& row);

// Adds it in words, and notes which news that shows.
void tell_inbox(Reply& reply, store::Channel channel);

}  // namespace chesshive::commands
