// The index of the modes' entries. It holds those that count, and of a game's seals the greatest.
#pragma once

#include <functional>

#include "store/derived/games.hpp"
#include "store/log/event_log.hpp"
#include "store/log/timeline.hpp"

namespace chesshive::store {

// An entry as it is read back, without any seal.
struct StoredEntry : hive::Entry {
    hive::EventId id;
    Address node;
    Time time;
    std::int64_t sequence = 0;
    std::string person;  // empty for the arbiter's

    Byline byline() const { return {player.value(), node, time}; }
    // The order that every node gives entries.
    auto order() const { return std::tie(time, node, sequence, id); }
};

// As much of an entry as a span needs.
struct Mark {
    Seq seq = 0;
    Time time;
    Address node;
    hive::EventId id;

    bool operator==(const Mark&) const = default;
};

class Entries {
public:
    Entries(Database& database, Games& games) : database_(database), games_(games) {}

    // Nothing for a seal that another outranks.
    std::optional<StoredEntry> add(Seq seq, const hive::Event& event, const hive::Entry& entry);
    // Takes out the players' entries that do not count under this charter, and returns them.
    std::vector<Seq> withdraw_uncounted(const hive::Charter& charter);

    // These are in order.
    std::vector<StoredEntry> on(std::string_view mode, std::string_view topic) const;
    std::vector<StoredEntry> on(std::string_view mode, std::string_view topic,
                                std::string_view type) const;
    // Those with no player. Members can sign any number of others, of the same types too.
    std::vector<StoredEntry> arbiters_on(std::string_view mode, std::string_view topic) const;
    // The last so many of those that are wanted.
    std::vector<StoredEntry> latest(std::string_view mode, std::string_view topic,
                                    std::string_view type, int most,
                                    const std::function<bool(const StoredEntry&)>& is_wanted) const;
    std::optional<StoredEntry> first(std::string_view mode, std::string_view topic,
                                     std::string_view type) const;
    // Those that reached this node after an event, in that same order.
    std::vector<StoredEntry> after(Seq event, std::string_view mode, std::string_view topic) const;
    // Those of one type, in any mode, that reached it after an event.
    std::vector<StoredEntry> since(Seq event, std::string_view type) const;
    // A person's entries that are stamped from `start`, and before `end`.
    std::vector<StoredEntry> by(const std::string& person, std::string_view mode, Time start,
                                Time end) const;
    void for_each(std::string_view mode,
                  const std::function<void(const StoredEntry&)>& visit) const;

    // The topics of the arbiter's entries, downwards from `greatest`.
    std::vector<std::string> topics(std::string_view mode, std::string_view greatest,
                                    int most) const;
    bool has_value(std::string_view mode, std::string_view value) const;
    bool has_id_starting(std::string_view hex) const;
    bool has_any_on(std::string_view mode, std::string_view topic) const;
    bool has_any_by(const std::string& person) const;
    // Of each person, one in each mode.
    std::vector<Byline> latest_bylines() const;
    // As the first entry of theirs to reach this node spelled it.
    std::optional<std::string> first_name_of(const std::string& person) const;
    int count_by(const Player& player, std::string_view mode, std::string_view type, Time start,
                 Time end) const;

    std::optional<Seq> seal(GameId game) const;
    std::optional<Time> sealed_at(GameId game) const;
    // The lowest game of a series that is not known to have ended.
    GameId low(char series) const;

    const Timeline& timeline() const { return timeline_; }
    // The latest first, from the one with this rank.
    std::vector<Mark> marks(std::string_view mode, int rank = 0, int most = INT32_MAX) const;
    bool has_any_from(Address node, std::string_view mode, Time start, Time end) const;
    std::vector<Seq> arbiters() const;

    // Topics whose pages no longer show them as they are. A game is marked among the games.
    void mark_stale(std::string_view mode, std::string_view topic);
    void mark_all_stale();
    std::vector<std::string> take_stale(std::string_view mode, int most);

private:
    bool offer_seal(Seq seq, const hive::Event& event, const hive::Seal& seal);
    void remove(Seq seq);

    Database& database_;
    Games& games_;
    Timeline timeline_{database_};
};

}  // namespace chesshive::store

namespace chesshive {
using store::StoredEntry;
}  // namespace chesshive
