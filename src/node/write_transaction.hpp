// A write transaction that adds events to the log and keeps the games in step with them.
#pragma once

#include <set>

#include "node/read_transaction.hpp"
#include "store/log/holdings.hpp"

namespace chesshive::node {

// Nothing is kept unless it is committed.
class WriteTransaction : public ReadTransaction {
public:
    explicit WriteTransaction(Node& of)
        : ReadTransaction(of, store::Transaction::Kind::Write),
          node(of),
          store(of.store),
          stored_(active_range_) {}

    Node& node;
    store::Store& store;
    store::Holdings holdings{store.database};

    // Adds an authentic move, charter, seal or entry that the log lacks. Returns false if the event
    // does not count and there is no room for it to wait.
    bool record(const hive::Event& event);

    // Notes that a member's mail has come. The peers show it once the games are settled.
    void hear(const hive::Event& event) { heard_[event.node] = event.time; }

    // Has a game folded again.
    void touch(GameId game) { touched_.insert(game); }
    // Folds the games that new events touch, and goes on to the games that replace ended ones.
    void settle();

    // Makes all derived state again from the log.
    void rebuild();
    // Whether the modes are being given all their entries and games again, as in a rebuild.
    bool is_indexing_again() const { return is_indexing_again_; }

    void read_masks_again() {
        masks_.reset();
        masks();
    }

    // Trusts another arbiter from now on.
    void set_pin(const hive::Invite& invite);

    // For MSGIDs and packet names. It follows the clock, so that a restored backup repeats none.
    std::uint32_t next_serial();

    // Says that what the player or the visit has done concerns only these topics, and so no page.
    // It may be said again, of further ones.
    void confine_to(const store::Topics& topics);
    bool is_confined() const { return topics_ && way != Way::CommandLine; }

    void commit();

private:
    bool has_effect(const hive::Event& event) const;
    void apply(store::Seq seq, const hive::Event& event);
    void index_move(store::Seq seq, const hive::Event& event, const hive::MoveMade& move);
    void write_moves();
    void adopt(store::Seq seq, const hive::Event& event, const hive::Charter& charter);
    void index_entry(const StoredEntry& entry);
    void index_all_again();
    bool refold(GameId game);
    void refold_touched();
    void close_games();
    void stock_boards();
    void update_games();

    store::ActiveRange stored_;
    store::Tallies tallies_{store.database};
    std::map<GameId, std::vector<store::LoggedMove>> unwritten_moves_;
    std::map<Address, Time> heard_;  // the stamp of each one's last event
    std::set<GameId> touched_;
    std::optional<store::Topics> topics_;
    bool has_indexed_ = false;
    bool members_changed_ = false;
    bool must_index_again_ = false;
    bool is_indexing_again_ = false;
    std::optional<std::map<Address, int>> waiting_;
    int waiting_total_ = 0;
};

// Does the work in a WriteTransaction and commits it. Deferred work that it throws is run with no
// transaction open, and then the work begins again.
template <class Work>
auto transact(Node& node, Work work) {
    for (node.deferred_results = {};;) {
        try {
            WriteTransaction update{node};
            auto result = work(update);
            update.commit();
            return result;
        } catch (const DeferredWork& deferred) {
            node.deferred_results.run(deferred);
        }
    }
}

void migrate_modes(Database& database, const Modes& modes);

// Migrates the modes' local tables, and makes the derived ones again if they are not those of this
// version and its modes. It must come before a node's first transaction.
void bring_tables_up_to_date(Node& node);

}  // namespace chesshive::node
