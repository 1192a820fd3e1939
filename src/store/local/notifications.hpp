// What each person is to be told, where it has been shown, and the one policy on where it goes.
#pragma once

#include "hive/outcome.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

// Channels and urgencies are stored by number.
enum class Channel {
    Digest,
    Alerts,  // the mail that NOTIFY ON asks for
    Inbox,   // by whichever way in
    Letter,  // mail that leaves with the run
    Answer,  // to a command of theirs, by mail, at the command line or on a page
};

// The most urgent first. All but a receipt are in the inbox too, and what has been seen there is
// not mailed.
enum class Urgency {
    Correction,  // of what a mail has told them: the digest if it is on, or else a letter
    Warning,     // of a loss that they can still prevent: a letter, whatever their settings are
    Personal,    // the digest if it is on, or else a letter, unless they have sent NOTIFY OFF
    Notice,      // once, wherever they come next
    Alert,       // the digest if it is on, or else the alerts
    News,        // the digest
    Standing,    // the same, each time for as long as it holds
    Receipt,     // an answer to their mail: a letter, and nowhere else
};

bool goes_to(Urgency urgency, Channel channel);

struct Notification {
    Urgency urgency = Urgency::News;
    Success what;
    std::optional<GameId> game{};  // whose board goes with it
    // Within its subject, two with one token are the same. If it is empty, the phrase stands for
    // it.
    std::string token{};
};

struct StoredNotification : Notification {
    Player player;
    std::string subject;
    std::int64_t seq = 0;
};

// A subject is open while its notifications may still change. Those of an open one are kept, so
// that none comes twice.
class Notifications : public Tables {
public:
    using Tables::Tables;

    // Makes these all that the person has on the subject. One that they had is due no more than it
    // was.
    void replace(const Player& person, const std::string& subject,
                 const std::vector<Notification>& all);

    // Everyone's.
    void take_back(std::string_view subject);

    void open(std::string_view subject);
    void close(std::string_view subject);
    bool is_open(std::string_view subject) const;

    // Those that are yet to be shown, the oldest first.
    std::vector<StoredNotification> due(const Player& person, Channel channel) const;
    std::vector<StoredNotification> all_due(Channel channel) const;
    // The people who have some that are due in a letter or in the alerts: those who wait for a
    // receipt, and then whoever has waited longest.
    std::vector<Player> people_to_mail() const;

    void mark_shown(const StoredNotification& notification, Channel channel);
    // It stays due in the other channels.
    void leave_out(const StoredNotification& notification, Channel channel);
    // For somebody who has shown that they read their mail.
    void mark_mailed_as_seen(const Player& person);

    void hand_over(const std::string& person, const std::string& to);
    // Both leave those of open subjects.
    void forget(const std::string& person);
    void forget_old();

private:
    std::vector<StoredNotification> read(Rows rows) const;
};

}  // namespace chesshive::store
