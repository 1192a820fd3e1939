// Reading a person's notifications, for the mail, the door and the pages.
#pragma once

#include "node/notifications.hpp"
#include "render/wording.hpp"

namespace chesshive::render {

// Of all that has happened up to now.
store::Bookmark bookmark_of(const ReadTransaction& state, const Player& player);

// Those that are due in the digest, the alerts or the door, the most urgent first. With the stored
// ones comes the news of the games that the person follows, which is worked out from the log since
// their bookmark: to store it, every move would have to write a row for everyone who might call.
std::vector<node::Notification> unread(const ReadTransaction& state, Templates& templates,
                                       const Player& player, store::Channel channel,
                                       const store::Bookmark& since);
void mark_read(WriteTransaction& update, const Player& player, store::Channel channel);

// Those that go with an answer, in words. From then on they count as shown.
std::vector<std::string> take_notices(WriteTransaction& update, const Formatter& formatter,
                                      const Player& player);

// The phrase of a game's end. Its facts are `game`, `state` and, with a part in a win,
// `winning_moves`.
constexpr std::string_view phrase_of_an_end = "tiding.ended";

}  // namespace chesshive::render
