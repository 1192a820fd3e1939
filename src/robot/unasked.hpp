// Mails people their notifications. A game that waits for somebody has a mail of its own, so that
// a bare move can answer it. All else that a run has for them goes in one.
#pragma once

#include "commands/reply.hpp"

namespace chesshive::robot {

// Mails with alerts, to one person. What happens after that waits for the next day.
constexpr int alerts_per_day = 8;

void send_notifications(WriteTransaction& update, Templates& templates);

// Its row, if the game has seats and waits for the inbox's owner.
const node::InboxRow* own_turn_in(const ReadTransaction& state, const node::Inbox& inbox,
                                  GameId game);

// Mail must not go on for ever to somebody who has left.
bool has_left(const ReadTransaction& state, const store::MailUser& user);

}  // namespace chesshive::robot
