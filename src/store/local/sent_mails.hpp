// What the robot remembers of the mail that it has sent, to understand the answers.
#pragma once

#include "store/db/database.hpp"
#include "store/local/shown.hpp"

namespace chesshive::store {

struct SentMail {
    std::string subject;
    std::string words;  // enough to know them again when they are quoted
    Showing showing{};
};

class SentMails : public Tables {
public:
    using Tables::Tables;

    void add(std::string_view msgid, std::string_view person, const SentMail& sent_mail);
    void hand_over(const std::string& person, const std::string& to);

    std::optional<SentMail> find(std::string_view msgid) const;
    // The latest first.
    std::vector<SentMail> latest(std::string_view person, int most) const;
};

}  // namespace chesshive::store
