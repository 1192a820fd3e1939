// How far each person has read the news of the games that they follow, in the digest, the alerts
// and the inbox. They get alerts for as long as they have that bookmark.
#pragma once

#include "store/local/notifications.hpp"
#include "store/local/shown.hpp"
#include "store/log/event_log.hpp"

namespace chesshive::store {

struct Bookmark {
    Seq event = 0;
    std::int64_t ending = 0;
    std::vector<Shown> boards{};  // of the games in play
};

class Bookmarks : public Tables {
public:
    using Tables::Tables;

    std::optional<Bookmark> find(const std::string& person, Channel channel) const;
    void set(const std::string& person, Channel channel, const Bookmark& bookmark);
    void remove(const std::string& person, Channel channel);
    // The other keeps those that they have.
    void hand_over(const std::string& person, const std::string& to);

    // The people whose bookmarks lie before this event.
    std::vector<std::string> behind(Channel channel, Seq event) const;

    void note_call(const std::string& person, Time time, std::optional<GameId> game);
    // By any way in to this node.
    std::optional<Time> last_call(const std::string& person) const;
    // The one that they last had open in the door, in any call.
    std::optional<GameId> last_game(const std::string& person) const;
};

}  // namespace chesshive::store
