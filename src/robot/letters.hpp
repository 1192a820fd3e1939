// Sends the robot's netmail, and keeps a copy of each.
#pragma once

#include "commands/reply.hpp"
#include "node/mail/post.hpp"

namespace chesshive::robot {

// The player's opponent in a game, as far as a subject has room.
std::string name_in_a_subject(const commands::Reply& reply, GameId game);

// It names the reply's board, if it shows just one. `otherwise` is a phrase.
std::string subject_of(const commands::Reply& reply, const std::string& otherwise);

// The letter's text is wrapped and given a code, and may be answered as the reply's positions
// allow. Returns its MSGID.
std::string send_letter(WriteTransaction& update, const ftn::Recipient& recipient,
                        const commands::Reply& reply, node::Letter letter);

// Sends a reply's paragraphs to its player, as mail that answers nothing.
void send_unasked(WriteTransaction& update, const commands::Reply& reply, std::string subject);

}  // namespace chesshive::robot
