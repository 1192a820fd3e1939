// Paying a host's request once. The grant names its request in the log, so that the two are lost
// with a restored backup together, and come back from the hive together.
#pragma once

#include "modes/credits/books.hpp"

namespace chesshive::modes::credits {

// False if that request has been paid already. With an empty id, every grant is paid.
bool grant_once(WriteTransaction& update, const Player& player, Amount amount,
                const std::string& request_id);

// A request that was paid again before its first grant came back is put right with a posting that
// takes the difference. What the wallet cannot cover is taken when it can.
void correct_repeated_grants(WriteTransaction& update);
bool is_taken_back(const StatementLine& line);

}  // namespace chesshive::modes::credits
