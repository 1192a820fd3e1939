// The daily or weekly post for people: the boards, the results, and how to join in.
#pragma once

#include "node/write_transaction.hpp"
#include "render/templates.hpp"

namespace chesshive::robot {

void post_news_if_due(WriteTransaction& update, Templates& templates);

}  // namespace chesshive::robot
