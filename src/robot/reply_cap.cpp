#include "robot/reply_cap.hpp"

#include <fmt/core.h>

#include "node/mail/addressing.hpp"

namespace chesshive::robot {
namespace {

// Names cost nothing, so those of one address that were never proved share the replies of this
// many players. Past that they share a few more each hour, so that a flood silences nobody all day.
constexpr int players_per_address = 10;
constexpr int replies_past_that = 10;

// Newcomers have a share of their own, so that invented names leave that of the others alone.
bool has_room_at(WriteTransaction& update, Address address, bool is_newcomer) {
    auto& mail_users = update.store.mail_users;
    const Day today = utc_day(update.now);
    const std::string share = fmt::format("{} {}", is_newcomer ? "new" : "old", address.text());
    const auto hour = (update.now - today) / std::chrono::hours{1};
    return mail_users.count_reply(share, today) <=
               players_per_address * update.settings.replies_per_day ||
           mail_users.count_reply(fmt::format("{} {}", share, hour), today) <= replies_past_that;
}

}  // namespace

int replies_left(WriteTransaction& update, const Actor& sender, bool is_newcomer) {
    const auto& player = sender.player;
    const std::string counter = (sender.is_proved ? "proved " : "") + player.key();
    const int left = update.settings.replies_per_day + 1 -
                     update.store.mail_users.count_reply(counter, utc_day(update.now));
    const bool has_room = left > 0 && (was_ever_proved(update, player) ||
                                       has_room_at(update, player.address, is_newcomer));
    return has_room ? left : 0;
}

}  // namespace chesshive::robot
