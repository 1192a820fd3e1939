// The sysop's word to this node's players.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

constexpr std::chrono::days announcement_life{14};
constexpr const char* announcement_subject = "announcement";  // of its notifications

// It takes the place of the last one, and an empty one takes that down. A letter goes to everyone
// who has written lately or has a seat here.
Result<Done> announce(WriteTransaction& update, const std::string& text);

// Empty if there is none.
std::string announcement(const ReadTransaction& state);

}  // namespace chesshive::node
