#include "node/notifications.hpp"

#include "node/players/people.hpp"

namespace chesshive::node {

void notify(WriteTransaction& update, const Player& player, const std::string& subject,
            Notification notification) {
    if (!update.is_indexing_again()) {
        update.store.notifications.replace(identify(update, player), subject,
                                           {std::move(notification)});
    }
}

void notify_of_state(WriteTransaction& update, const Player& player, const std::string& subject,
                     const std::vector<Notification>& all) {
    update.store.notifications.open(subject);
    update.store.notifications.replace(identify(update, player), subject, all);
}

bool Follower::is_watching() const {
    return std::ranges::count(state.store.mail_users.watched(player), game.id) > 0;
}

bool Follower::is_involved() const {
    return is_watching() || game.kind->has_had_a_say(state, game, player, 1);
}

}  // namespace chesshive::node
