#include "store/local/mail.hpp"

#include "store/limits.hpp"

namespace chesshive::store {
namespace {

// Where SBBSecho, too, starts a new packet.
constexpr std::int64_t packet_bytes = 250'000;

}  // namespace

bool Mail::mark_seen(const hive::Hash& mark) {
    return database_.run("INSERT OR IGNORE INTO seen (mark) VALUES (?)", mark) > 0;
}

void Mail::forget_old_marks() {
    database_.run("DELETE FROM seen WHERE seq <= (SELECT max(seq) FROM seen) - ?", limits::marks);
}

void Mail::add_request(std::string_view packet) {
    database_.run("INSERT INTO requests (packet) VALUES (?)", Blob{packet});
}

std::optional<Request> Mail::take_request() {
    auto request = database_.query("SELECT seq, packet FROM requests ORDER BY seq LIMIT 1")
                       .first(&Request::seq, &Request::packet);
    if (request) {
        remove_request(request->seq);
    }
    return request;
}

std::vector<Request> Mail::requests() const {
    return database_.query("SELECT seq, packet FROM requests ORDER BY seq")
        .all(&Request::seq, &Request::packet);
}

void Mail::remove_request(std::int64_t seq) {
    database_.run("DELETE FROM requests WHERE seq = ?", seq);
}

void Mail::enqueue(Address link, Purpose purpose, std::string_view packed_message) {
    database_.run("INSERT INTO outgoing (link, purpose, message) VALUES (?, ?, ?)", link, purpose,
                  Blob{packed_message});
}

bool Mail::has_loose_messages() const {
    return database_.query("SELECT 1 FROM outgoing WHERE packet IS NULL").next();
}

void Mail::make_outgoing_packet(std::uint32_t serial, Time now) {
    Address link;
    bool aside = false;
    database_
        .query("SELECT link, purpose = ? FROM outgoing WHERE packet IS NULL ORDER BY seq",
               Purpose::SetAside)
        .next(link, aside);
    std::vector<std::int64_t> chosen;
    bool has_sync = false;
    {
        auto rows = database_.query(
            "SELECT seq, length(message), purpose FROM outgoing "
            "WHERE packet IS NULL AND link = ? AND (purpose = ?) = ? ORDER BY seq",
            link, Purpose::SetAside, aside);
        std::int64_t seq = 0;
        std::int64_t size = 0;
        Purpose purpose = Purpose::Send;
        for (std::int64_t total = 0; total < packet_bytes && rows.next(seq, size, purpose);
             total += size) {
            chosen.push_back(seq);
            has_sync = has_sync || purpose == Purpose::Sync;
        }
    }
    for (const auto seq : chosen) {
        database_.run("UPDATE outgoing SET packet = ?, packed_at = ? WHERE seq = ?", serial, now,
                      seq);
    }
    if (has_sync) {
        database_.run(
            "INSERT INTO links (address, sync_packet) VALUES (?1, ?2) "
            "ON CONFLICT DO UPDATE SET sync_packet = ?2",
            link, serial);
    }
}

std::optional<OutgoingPacket> Mail::next_outgoing_packet(std::optional<std::uint32_t> after) const {
    auto rows = database_.query(
        "SELECT packet, link, packed_at, purpose = ?, message FROM outgoing WHERE packet = "
        "(SELECT min(packet) FROM outgoing WHERE packet > ifnull(?, -1)) ORDER BY seq",
        Purpose::SetAside, after);
    OutgoingPacket outgoing;
    std::string message;
    while (rows.next(outgoing.serial, outgoing.link, outgoing.packed_at, outgoing.set_aside,
                     message)) {
        outgoing.messages += message;
    }
    return outgoing.messages.empty() ? std::nullopt : std::optional{std::move(outgoing)};
}

void Mail::forget_sent_packet(std::uint32_t serial) {
    database_.run("DELETE FROM outgoing WHERE packet = ?", serial);
}

int Mail::queued() const {
    return *database_.first<int>("SELECT count(*) FROM outgoing");
}

std::optional<std::uint32_t> Mail::sync_packet(Address link) const {
    return database_.first<std::uint32_t>("SELECT sync_packet FROM links WHERE address = ?", link);
}

bool Mail::has_queued_sync(Address link) const {
    return database_
        .query("SELECT 1 FROM outgoing WHERE link = ? AND purpose = ?", link, Purpose::Sync)
        .next();
}

void Mail::record_link_heard(Address link, Time now) {
    database_.run(
        "INSERT INTO links (address, heard_at) VALUES (?1, ?2) "
        "ON CONFLICT DO UPDATE SET heard_at = ?2",
        link, now);
}

std::optional<Time> Mail::link_heard(Address link) const {
    return database_.first<Time>("SELECT heard_at FROM links WHERE address = ?", link);
}

void Mail::record_rejected(std::string_view file, std::string_view cause) {
    database_.run("REPLACE INTO rejected VALUES (?, ?)", file, cause);
}

std::optional<std::string> Mail::cause_of_rejection(std::string_view file) const {
    return database_.first<std::string>("SELECT cause FROM rejected WHERE file = ?", file);
}

}  // namespace chesshive::store
