// A mailer never calls its own address, so a node that shares a BBS's machine and has no mailer
// of its own trades mail with that BBS through its folders.
#pragma once

#include "cli/command.hpp"

namespace chesshive::cli {

// The operands are the BBS's secure inbound and its BinkleyTerm-style outbound (FTS-5005).
// A file is removed only once its copy is on disk, so a crash can repeat mail but not lose it.
void exchange_with_bbs(const Call& call);

}  // namespace chesshive::cli
