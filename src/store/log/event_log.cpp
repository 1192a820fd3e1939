#include "store/log/event_log.hpp"
#include <numeric>

namespace chesshive::store {

namespace {

// Ids are random, so a commit rewrites much of their index. One of their first bytes is far
// smaller.
std::int64_t tag_of(const hive::EventId& id) {
    return std::accumulate(id.data.begin(), id.data.begin() + 5, std::int64_t{0},
                           [](std::int64_t tag, unsigned char byte) { return tag << 8 | byte; });
}

}  // namespace

bool EventLog::contains(const hive::EventId& id) const {
    return database_.query("SELECT 1 FROM events WHERE tag = ? AND id = ?", tag_of(id), id).next();
}

Seq EventLog::append(const hive::Event& event) {
    database_.run("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)", tag_of(event.id), event.id,
                  event.node, event.text, event.signature);
    return database_.last_row();
}

hive::Record EventLog::at(Seq seq) const {
    hive::Record record;
    if (!database_.query("SELECT node, text, signature FROM events WHERE seq = ?", seq)
             .next(record.node, record.text, record.signature)) {
        database_.fail_as_damaged("an event is missing from the log");
    }
    return record;
}

hive::EventId EventLog::id_at(Seq seq) const {
    return database_.first<hive::EventId>("SELECT id FROM events WHERE seq = ?", seq).value();
}

std::optional<Seq> EventLog::after(Seq seq) const {
    return database_.first<Seq>("SELECT min(seq) FROM events WHERE seq > ?", seq);
}

Seq EventLog::last() const {
    return database_.first<Seq>("SELECT max(seq) FROM events").value_or(0);
}

ActiveRange EventLog::active_range() const {
    ActiveRange active_range;
    database_.query("SELECT charter, low, top FROM active_range")
        .next(active_range.charter, active_range.low, active_range.top);
    return active_range;
}

void EventLog::set_active_range(const ActiveRange& active_range) {
    database_.run("UPDATE active_range SET charter = ?, low = ?, top = ?", active_range.charter,
                  active_range.low, active_range.top);
}

void EventLog::record_chartered(const hive::Charter& charter) {
    for (const auto& member : charter.members) {
        database_.run("INSERT OR IGNORE INTO chartered VALUES (?)", member.address);
    }
}

bool EventLog::was_chartered(Address node) const {
    return database_.query("SELECT 1 FROM chartered WHERE node = ?", node).next();
}

void EventLog::mark_waiting(Seq seq, const hive::Event& event) {
    database_.run("INSERT INTO waiting VALUES (?, ?, ?)", seq, event.node, event.key);
}

bool EventLog::is_waiting(Seq seq) const {
    return database_.query("SELECT 1 FROM waiting WHERE seq = ?", seq).next();
}

std::map<Address, int> EventLog::waiting_by_node() const {
    return database_.query("SELECT node, count(*) FROM waiting GROUP BY node")
        .by_key<Address, int>();
}

std::vector<Seq> EventLog::release_waiting(const hive::Charter& charter) {
    std::vector<Seq> released;
    auto rows = database_.query("SELECT seq, node, key FROM waiting");
    Address node;
    std::optional<hive::PublicKey> key;
    for (Seq seq = 0; rows.next(seq, node, key);) {
        if (charter.counts(node, key)) {
            released.push_back(seq);
        }
    }
    for (const Seq seq : released) {
        database_.run("DELETE FROM waiting WHERE seq = ?", seq);
    }
    return released;
}

bool EventLog::offer_seal(Seq seq, const hive::Event& event, const hive::Seal& seal) {
    const auto [plies, has_end, low, id] = rank(seal, event.id);
    return database_.run(
               "INSERT INTO seals VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE "
               "SET seq = ?2, plies = ?3, has_end = ?4, low = ?5, id = ?6 "
               "WHERE (?3, ?4, ?5, ?6) > (plies, has_end, low, id)",
               seal.game, seq, plies, has_end, low, id) > 0;
}

std::optional<Seq> EventLog::seal(GameId game) const {
    return database_.first<Seq>("SELECT seq FROM seals WHERE game = ?", game);
}

std::vector<Seq> EventLog::seals(hive::GameRange range, int most) const {
    return database_.column<Seq>(
        "SELECT seq FROM seals WHERE game BETWEEN ? AND ? ORDER BY game DESC LIMIT ?", range.first,
        range.last, most);
}

std::optional<Seq> EventLog::seal_with_greatest_low() const {
    return database_.first<Seq>("SELECT seq FROM seals ORDER BY low DESC, plies LIMIT 1");
}

GameId EventLog::highest_sealed() const {
    return database_.first<GameId>("SELECT max(game) FROM seals").value_or(GameId{0});
}

std::vector<hive::GameRange> EventLog::missing_seals(GameId low, int most) const {
    std::vector<hive::GameRange> gaps;
    auto rows = database_.query(
        "SELECT game FROM seals WHERE game < ? AND has_end ORDER BY game DESC", low);
    for (GameId above = low; above.number > 1 && std::ssize(gaps) < most;) {
        GameId sealed{0};
        rows.next(sealed);
        if (sealed.next() < above) {
            gaps.push_back({sealed.next(), above.previous()});
        }
        above = sealed;
    }
    return gaps;
}

std::optional<GameId> EventLog::next_mentioned(GameId game) const {
    return database_.first<GameId>(
        "SELECT min(game) FROM (SELECT min(game) AS game FROM seals WHERE game > ?1 "
        "UNION ALL SELECT min(game) FROM moves WHERE game > ?1)",
        game);
}

std::vector<GameId> EventLog::sealed_since(Seq event) const {
    return database_.column<GameId>("SELECT game FROM seals WHERE seq > ? ORDER BY seq", event);
}

}  // namespace chesshive::store
