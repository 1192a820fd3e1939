// Where a person's netmail goes. One player has many spellings, but at a BBS each may be another
// user's, so mail goes only to the one that this node knew first.
#pragma once

#include "node/write_transaction.hpp"
#include "tosser/compose.hpp"

namespace chesshive::node {

// One of a person's names, as its owner spells it.
std::string own_spelling(const ReadTransaction& state, const Player& name);

// Somebody who has never written to the robot gets mail at their BBS, in its character set.
store::MailUser mail_user_for(const ReadTransaction& state, const Player& player);

ftn::Recipient recipient_at(const Player& addressee, const store::Contact& contact);

// For mail that answers nothing.
ftn::Recipient recipient_for(const ReadTransaction& state, const Player& player);

// Whether the person has ever shown who they are: by a code or a key, or by any way in but netmail.
bool was_ever_proved(const ReadTransaction& state, const Player& player);
void record_proved(WriteTransaction& update, const Player& player);

// The sysop's word on which spelling is the owner's. What was mailed to another is good no longer.
void set_mail_name(WriteTransaction& update, const Player& name);

}  // namespace chesshive::node
