// Mail in transit through this node: dupe marks, requests to answer, and the outgoing queue.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

// Stored as numbers.
enum class Purpose { Send = 0, Sync = 1, SetAside = 2 };

// Queued messages that have been given a packet. Until they are struck off, the same packet can be
// made again byte for byte.
struct OutgoingPacket {
    std::uint32_t serial = 0;
    Address link;
    Time packed_at;
    bool set_aside = false;
    std::string messages;
};

struct Request {
    std::int64_t seq = 0;
    std::string packet;  // holding the one netmail
};

class Mail : public Tables {
public:
    using Tables::Tables;

    // Says whether the mark is new.
    bool mark_seen(const hive::Hash& mark);
    void forget_old_marks();

    void add_request(std::string_view packet);
    bool has_request() const { return database_.query("SELECT 1 FROM requests").next(); }
    std::optional<Request> take_request();
    std::vector<Request> requests() const;
    void remove_request(std::int64_t seq);

    void enqueue(Address link, Purpose purpose, std::string_view packed_message);
    bool has_loose_messages() const;

    // Puts the oldest loose messages for one link into a packet.
    void make_outgoing_packet(std::uint32_t serial, Time now);
    std::optional<OutgoingPacket> next_outgoing_packet(std::optional<std::uint32_t> after) const;
    void forget_sent_packet(std::uint32_t serial);
    int queued() const;

    // The packet that carried the last sync to a link.
    std::optional<std::uint32_t> sync_packet(Address link) const;
    bool has_queued_sync(Address link) const;

    void record_link_heard(Address link, Time now);
    std::optional<Time> link_heard(Address link) const;

    void record_rejected(std::string_view file, std::string_view cause);
    std::optional<std::string> cause_of_rejection(std::string_view file) const;
};

}  // namespace chesshive::store
