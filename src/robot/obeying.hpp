// Obeys the orders of one netmail. Unless it is proved, those that need proof are held instead.
#pragma once

#include "commands/reply.hpp"
#include "robot/orders.hpp"

namespace chesshive::robot {

struct Held {
    store::Hold hold;
    std::optional<GameId> game{};  // that it is about, if that is known
    bool is_timed = false;         // it is a legal move on the hold's board, in a game with seats
};

struct Obeying {
    // `answered` is what the mail replies to.
    void obey(const Order& order, const store::Showing& answered,
              const commands::Opponents& opponents);

    // What an earlier mail held, now that its owner has said yes, or has said no.
    void obey(const store::Hold& hold);
    void drop(const store::Hold& hold);

    // Whether a move is held in a turn whose clock has yet to stand.
    bool stops_a_clock() const;

    // If anything is held, begins the reply with the question that a YES answers.
    void ask_to_confirm();

    // Once that question has left, in the mail with this MSGID.
    void keep_what_is_held(std::string_view msgid);

    WriteTransaction& update;
    Actor actor;
    const Verbs& verbs;
    commands::Reply& reply;
    std::vector<Held> held{};
};

}  // namespace chesshive::robot
