#include "store/local/notifications.hpp"

#include <algorithm>

#include "store/db/facts.hpp"

namespace chesshive::store {
namespace {

// Of closed subjects, shown or not, since some people never come back.
constexpr int notifications_kept = 10'000;

constexpr int bit_of(Channel channel) {
    return 1 << static_cast<int>(channel);
}

constexpr int by_mail = bit_of(Channel::Digest) | bit_of(Channel::Alerts) | bit_of(Channel::Letter);

int channels_for(Urgency urgency) {
    using enum Channel;
    switch (urgency) {
        case Urgency::Correction:
        case Urgency::Personal:
            return bit_of(Letter) | bit_of(Digest) | bit_of(Inbox);
        case Urgency::Warning:
            return bit_of(Letter) | bit_of(Inbox);
        case Urgency::Notice:
            return bit_of(Answer) | bit_of(Inbox);
        case Urgency::Alert:
            return bit_of(Alerts) | bit_of(Digest) | bit_of(Inbox);
        case Urgency::Receipt:
            return bit_of(Letter);
        default:
            return bit_of(Digest) | bit_of(Inbox);
    }
}

// Where it is no longer due, once it has been shown in this channel. Mail may lie unread.
int settled_by(Urgency urgency, Channel channel) {
    if (urgency == Urgency::Standing) {
        return 0;
    }
    return (bit_of(channel) & by_mail) != 0 ? by_mail : channels_for(urgency);
}

}  // namespace

bool goes_to(Urgency urgency, Channel channel) {
    return (channels_for(urgency) & bit_of(channel)) != 0;
}

void Notifications::replace(const Player& person, const std::string& subject,
                            const std::vector<Notification>& all) {
    const auto token_of = [](const Notification& each) {
        return std::string{each.token.empty() ? each.what.name : each.token};
    };
    for (const auto& token : database_.column<std::string>(
             "SELECT token FROM notifications WHERE subject = ? AND person = ?", subject,
             person.key())) {
        if (std::ranges::count(all, token, token_of) == 0) {
            database_.run(
                "DELETE FROM notifications WHERE subject = ? AND person = ? AND token = ?", subject,
                person.key(), token);
        }
    }
    for (const auto& each : all) {
        database_.run(
            "INSERT INTO notifications VALUES (NULL, ?1, ?2, ?3, ?4, ?5, 0, ?6, ?7, ?8, ?9, ?10, "
            "?11) "
            "ON CONFLICT DO UPDATE SET is_open = ?4, name = ?6, address = ?7, urgency = ?8, game = "
            "?9, phrase = ?10, facts = ?11",
            subject, person.key(), token_of(each), is_open(subject), channels_for(each.urgency),
            person.name, person.address, each.urgency, each.game, each.what.name,
            Blob{pack_facts(each.what.facts)});
    }
}

void Notifications::take_back(std::string_view subject) {
    database_.run("DELETE FROM notifications WHERE subject = ?", subject);
}

// A row that is nobody's says so.
void Notifications::open(std::string_view subject) {
    if (database_.run("INSERT OR IGNORE INTO notifications (subject) VALUES (?)", subject) > 0) {
        database_.run("UPDATE notifications SET is_open = 1 WHERE subject = ?", subject);
    }
}

void Notifications::close(std::string_view subject) {
    database_.run("DELETE FROM notifications WHERE subject = ? AND person = ''", subject);
    database_.run("UPDATE notifications SET is_open = 0 WHERE subject = ?", subject);
}

bool Notifications::is_open(std::string_view subject) const {
    return database_.query("SELECT 1 FROM notifications WHERE subject = ? AND person = ''", subject)
        .next();
}

std::vector<StoredNotification> Notifications::read(Rows rows) const {
    std::vector<StoredNotification> found;
    StoredNotification each;
    for (std::string phrase, facts;
         rows.next(each.seq, each.subject, each.player, each.urgency, each.game, phrase, facts);) {
        each.what = unpack_success(database_, phrase, facts);
        found.push_back(each);
    }
    return found;
}

std::vector<StoredNotification> Notifications::due(const Player& person, Channel channel) const {
    return read(database_.query(
        "SELECT seq, subject, name, address, urgency, game, phrase, facts FROM notifications "
        "WHERE person = ? AND due AND due & ? ORDER BY seq",
        person.key(), bit_of(channel)));
}

std::vector<StoredNotification> Notifications::all_due(Channel channel) const {
    return read(database_.query(
        "SELECT seq, subject, name, address, urgency, game, phrase, facts FROM notifications "
        "WHERE due AND due & ? ORDER BY seq",
        bit_of(channel)));
}

std::vector<Player> Notifications::people_to_mail() const {
    static_assert((bit_of(Channel::Alerts) | bit_of(Channel::Letter)) == 10);
    return database_.column<Player>(
        "SELECT name, address FROM notifications INDEXED BY notifications_to_mail WHERE due & 10 "
        "GROUP BY person ORDER BY max(urgency) = ? DESC, min(seq)",
        Urgency::Receipt);
}

void Notifications::mark_shown(const StoredNotification& notification, Channel channel) {
    database_.run("UPDATE notifications SET due = due & ~?, shown = shown | ? WHERE seq = ?",
                  settled_by(notification.urgency, channel), bit_of(channel), notification.seq);
}

void Notifications::leave_out(const StoredNotification& notification, Channel channel) {
    database_.run("UPDATE notifications SET due = due & ~? WHERE seq = ?", bit_of(channel),
                  notification.seq);
}

void Notifications::mark_mailed_as_seen(const Player& person) {
    database_.run("UPDATE notifications SET due = 0 WHERE person = ? AND due AND shown & ?",
                  person.key(), by_mail);
}

void Notifications::hand_over(const std::string& person, const std::string& to) {
    database_.run("UPDATE OR REPLACE notifications SET person = ? WHERE person = ?", to, person);
}

void Notifications::forget(const std::string& person) {
    database_.run("DELETE FROM notifications WHERE person = ? AND NOT is_open", person);
}

void Notifications::forget_old() {
    database_.run(
        "DELETE FROM notifications WHERE seq IN (SELECT seq FROM notifications WHERE NOT is_open "
        "ORDER BY seq DESC LIMIT -1 OFFSET ?)",
        notifications_kept);
}

}  // namespace chesshive::store
