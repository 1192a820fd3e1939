// Reading a person's notifications, for the mail, the door and the pages.
#pragma once

#include <set>
#include "node/notifications.hpp"
#include "render/wording.hpp"

namespace chesshive::render {

// Those that are due in the digest, the alerts or the inbox: the most urgent first, and then the
// latest. With the stored ones comes the news of the games that the person follows, which is worked
// out from the log since their bookmark: to store it, every move would have to write a row for
// everyone who might call.
std::vector<node::Notification> unread(const ReadTransaction& state, Templates& templates,
                                       const Player& player, store::Channel channel);

// By which a way in says that it has shown one.
std::string id_of(const node::Notification& notification);
using NewsIds = std::set<std::string>;

// Once they are mailed: all of them, or of the stored ones only these.
void mark_read(WriteTransaction& update, const Player& player, store::Channel channel,
               const std::optional<NewsIds>& only = std::nullopt);

// These two are for what somebody has had before their eyes, which is then not mailed: news of
// their inbox, and a game's board as it stands.
void mark_seen(WriteTransaction& update, Templates& templates, const Player& player,
               const NewsIds& ids, store::Channel shown_in = store::Channel::Inbox);
void mark_seen(WriteTransaction& update, const Player& player, GameId game);

// Those that go with an answer, in words. From then on they count as shown.
std::vector<std::string> take_notices(WriteTransaction& update, const Formatter& formatter,
                                      const Player& player);

// The phrase of a game's end. Its facts are `game`, `state` and, with a part in a win,
// `winning_moves`.
constexpr std::string_view phrase_of_an_end = "tiding.ended";

}  // namespace chesshive::render
