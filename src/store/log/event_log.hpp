// The permanent log, and the indexes through which the fold and the repair read it.
#pragma once

#include <map>

#include "hive/event.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

// An event's place in this node's log.
using Seq = std::int64_t;

// How far the derived state reaches.
struct ActiveRange {
    std::optional<Seq> charter;
    GameId low{1};  // every lower game is closed
    GameId top{0};  // moves in higher games lie dormant

    bool operator==(const ActiveRange&) const = default;
};

class EventLog : public Tables {
public:
    using Tables::Tables;

    bool contains(const hive::EventId& id) const;
    Seq append(const hive::Event& event);
    hive::Record at(Seq seq) const;
    hive::EventId id_at(Seq seq) const;
    std::optional<Seq> after(Seq seq) const;
    Seq last() const;

    ActiveRange active_range() const;
    void set_active_range(const ActiveRange& active_range);

    // The addresses that any charter has listed, those since expelled included.
    void record_chartered(const hive::Charter& charter);
    bool was_chartered(Address node) const;

    // Events that do not count under the present charter and pin.
    void mark_waiting(Seq seq, const hive::Event& event);
    bool is_waiting(Seq seq) const;
    std::map<Address, int> waiting_by_node() const;
    std::vector<Seq> release_waiting(const hive::Charter& charter);

    // Keeps the seal as its game's if it outranks the present one, and says whether it did.
    bool offer_seal(Seq seq, const hive::Event& event, const hive::Seal& seal);
    std::optional<Seq> seal(GameId game) const;
    std::vector<Seq> seals(hive::GameRange range, int most) const;
    std::optional<Seq> seal_with_greatest_low() const;
    // The classic games whose greatest seal reached this node after an event.
    std::vector<GameId> sealed_since(Seq event) const;
    GameId highest_sealed() const;

    // The games below `low` whose ends are not sealed here, the latest first.
    std::vector<hive::GameRange> missing_seals(GameId low, int most) const;

    // The first game after this one that has a move or a seal.
    std::optional<GameId> next_mentioned(GameId game) const;
};

}  // namespace chesshive::store
