// How a mode has something told to a person. store/local/notifications.hpp says where each goes.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

using store::Notification;
using store::Urgency;

// Tells of something that has happened. It takes the place of what the person has on that subject.
// While the log is being indexed again nothing happens, so `after_fold` may call it too.
void notify(WriteTransaction& update, const Player& player, const std::string& subject,
            Notification notification);

// Says all that now holds for the person on a subject that goes on, such as a duel. They are told
// of what is new, and what no longer holds is taken back. The mode closes the subject at its end,
// and says no more of one that is closed.
void notify_of_state(WriteTransaction& update, const Player& player, const std::string& subject,
                     const std::vector<Notification>& all);

// Somebody who reads the news of a game, and how much of it they have been told.
struct Follower {
    bool is_watching() const;
    // Whether they watch the game, or have had a say in it.
    bool is_involved() const;

    const ReadTransaction& state;
    const Game& game;
    Player player;
    store::Seq seen_event = 0;
    Ply seen_plies = 0;
};

}  // namespace chesshive::node
