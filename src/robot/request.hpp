// A netmail to the robot, once it is read: its proof, what it answers, and its orders.
#pragma once

#include "robot/obeying.hpp"
#include "robot/recall.hpp"

namespace chesshive::robot {

struct Request {
    // Codes and keys are taken out before anything else is read, so that none is ever posted.
    Request(const ReadTransaction& state, ftn::Message message, const Player& player,
            const ftn::Recipient& owner, const Verbs& verbs);

    bool is_proved() const { return orders.has_key || !mails_read.empty(); }

    // Does or drops what was held by the mail that it answers, as it says, and then its orders.
    void obey(Obeying& obeying);

    std::vector<std::string> mails_read;  // the MSGIDs of those whose codes it has
    std::optional<std::string> reply_to;
    Recall recalled;
    commands::Opponents opponents;
    Orders orders;
    bool had_orders = false;  // once it is obeyed: if not, what it answers is still unanswered

private:
    std::vector<store::Hold> take_holds(WriteTransaction& update, const Player& player) const;
    bool is_a_question_of_ours(const Obeying& obeying) const;
    void answer_holds(const std::vector<store::Hold>& holds, Obeying& obeying) const;
};

}  // namespace chesshive::robot
