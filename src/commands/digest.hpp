// A person's digest: where to play, what has happened, and what is about to.
#pragma once

#include "commands/reply.hpp"

namespace chesshive::commands {

// `view` may hold more for its template.
void tell_digest(Reply& reply, const store::Bookmark& since, Json view);

}  // namespace chesshive::commands
