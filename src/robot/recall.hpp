// What a message answers, by the robot's memory of its own mail.
#pragma once

#include "node/read_transaction.hpp"
#include "tosser/message.hpp"

namespace chesshive::robot {

// In place of a person, for mail that is to everyone.
constexpr std::string_view everyone = "all";

struct Recall {
    store::Showing answered;
    std::string our_words;  // squeezed, of all that it is likely to quote
    std::string subject{};  // of the mail that it answers, if that is known for sure
};

// The request has had its codes taken out. `by_code` is the MSGID of the mail whose code was in its
// subject.
Recall recall(const ReadTransaction& state, const ftn::Message& request, const Player& player,
              const std::optional<std::string>& by_code = std::nullopt);

store::SentMail sent_mail_of(std::string subject, std::string_view text, store::Showing showing);

bool is_reply(std::string_view subject);
std::optional<store::Shown> only_board(const store::Showing& showing);

}  // namespace chesshive::robot
