// The code that each mail to a person carries. Whoever gives one back has shown that they can read
// that person's mail, which is all that netmail can show of who they are.
#pragma once

#include "node/mail/post.hpp"

namespace chesshive::node {

// No two of these are easily taken for each other.
constexpr std::string_view code_alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

// Puts a new code at the start of the subject, where no editor cuts it off, and after the label at
// the foot of the text. Returns the message's MSGID.
std::string send_with_code(WriteTransaction& update, const ftn::Recipient& recipient, Letter letter,
                           std::string_view label);

// Takes out of the text whatever has the form of a code, right or wrong, and returns those.
std::vector<std::string> take_codes(std::string& text);

// The MSGIDs of the mails to this recipient that carried these codes, in their order. It gives up
// after a few wrong ones.
std::vector<std::string> mails_with(const ReadTransaction& state, const ftn::Recipient& recipient,
                                    const std::vector<std::string>& codes);

}  // namespace chesshive::node
