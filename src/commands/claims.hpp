// How a caller shows that a name which this node knows is theirs: by a code that is mailed to it,
// or by its password.
#pragma once

#include "commands/reply.hpp"

namespace chesshive::commands {

// Mails a code to each of the account's unproved names.
Outcome mail_a_code(WriteTransaction& update, Templates& templates, const store::Account& account);

// Gives the account to the person whose code or password this is. It may throw deferred work, and
// what it writes must be kept even if it refuses.
Outcome prove_name(WriteTransaction& update, const store::Account& account,
                   const std::string& secret);

// In words: "Ann Lee or Queenie". Empty if there are none.
std::string list_unproved_names(const ReadTransaction& state, Templates& templates,
                                const store::Account& account);

}  // namespace chesshive::commands
