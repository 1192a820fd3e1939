#include "node/write_transaction.hpp"

#include "node/sync/quota.hpp"
#include "store/limits.hpp"

namespace chesshive::node {

bool WriteTransaction::has_effect(const hive::Event& event) const {
    return event.is_a_players() ? counts(event) : is_from_arbiter(event);
}

bool WriteTransaction::record(const hive::Event& event) {
    if (!has_effect(event)) {
        if (!waiting_) {
            waiting_ = store.events.waiting_by_node();
            waiting_total_ = 0;
            for (const auto& each : *waiting_) {
                waiting_total_ += each.second;
            }
        }
        if (waiting_total_ >= store::limits::waiting_in_all ||
            (*waiting_)[event.node] >= store::limits::waiting_per_node) {
            return false;
        }
        ++waiting_total_;
        ++(*waiting_)[event.node];
    }
    use_quota(*this, event);
    apply(store.events.append(event), event);
    return true;
}

void WriteTransaction::apply(store::Seq seq, const hive::Event& event) {
    if (!has_effect(event)) {
        store.events.mark_waiting(seq, event);
    } else if (const auto* const move = event.as<hive::MoveMade>()) {
        index_move(seq, event, *move);
    } else if (const auto* const seal = event.as<hive::Seal>()) {
        active_range_.low = std::max(active_range_.low, seal->low);
        if (store.events.offer_seal(seq, event, *seal)) {
            touched_.insert(seal->game);
        }
    } else if (const auto* const charter = event.as<hive::Charter>()) {
        adopt(seq, event, *charter);
    } else if (const auto* const entry = event.as<hive::Entry>()) {
        if (const auto stored = store.entries.add(seq, event, *entry);
            stored && !must_index_again_) {
            index_entry(*stored);
        }
    }
}

void WriteTransaction::index_move(store::Seq seq, const hive::Event& event,
                                  const hive::MoveMade& move) {
    // More than a toss has in one transaction, and few enough to bound the memory of a rebuild.
    constexpr std::size_t most_held = 20'000;
    if (fresh_moves_.size() == most_held) {
        write_moves();
        fresh_moves_.clear();
    }
    unwritten_moves_[move.game].push_back({move.ply, seq, event.time, event.node, event.key});
    fresh_moves_.emplace(seq, candidate_of(event));
}

void WriteTransaction::write_moves() {
    for (const auto& [game, moves] : std::exchange(unwritten_moves_, {})) {
        store.moves.add(game, moves);
        touched_.insert(game);
    }
}

void WriteTransaction::adopt(store::Seq seq, const hive::Event& event,
                             const hive::Charter& charter) {
    store.events.record_chartered(charter);
    if (charter_ &&
        std::pair{charter.serial, event.id} <
            std::pair{charter_->serial, store.events.id_at(active_range_.charter.value())}) {
        return;
    }
    const bool same_members = charter_ && charter_->members == charter.members;
    const bool switches_modes = charter_ && charter_->rules.modes != charter.rules.modes;
    must_index_again_ = must_index_again_ || !charter_ || switches_modes;
    charter_ = std::make_shared<hive::Charter>(charter);
    active_range_.charter = seq;
    if (!same_members) {
        members_changed_ = true;
        waiting_.reset();
        for (const auto released : store.events.release_waiting(charter)) {
            apply(released, event_at(released));
        }
        for (const auto withdrawn : store.entries.withdraw_uncounted(charter)) {
            apply(withdrawn, event_at(withdrawn));
            must_index_again_ = true;
        }
    }
}

void WriteTransaction::index_entry(const StoredEntry& entry) {
    const Mode* const mode = settings.knows(entry.mode) ? settings.mode(entry.mode) : nullptr;
    if (mode == nullptr) {
        return;
    }
    mode->index_entry(store.database, entry);
    has_indexed_ = true;
    if (const auto* const kind = mode->kind()) {
        const auto games = kind->changed_by(*this, entry);
        touched_.insert(games.begin(), games.end());
    }
}

// Entries seldom cease to count, and modes are seldom switched, so no mode has to undo its work.
void WriteTransaction::index_all_again() {
    for (const auto& mode : settings.modes) {
        store::create_anew(store.database, mode->tables());
    }
    for (const auto& mode : settings.modes) {
        store.entries.for_each(mode->name(), [&](const StoredEntry& entry) { index_entry(entry); });
        if (const auto* const kind = mode->kind()) {
            for (const auto& games :
                 {store.games.all(kind->range()), kind->standing_games(*this)}) {
                touched_.insert(games.begin(), games.end());
            }
        }
    }
}

// Says whether the game is still going on. One whose mode is off is not stored.
bool WriteTransaction::refold(GameId game) {
    const Kind* const kind = kind_of(game);
    const auto line = kind != nullptr ? kind->fold(*this, game) : std::nullopt;
    if (!line) {
        store.games.remove(game, tallies_);
    } else if (const auto fork = store.games.replace(game, kind->traits(), *line, tallies_)) {
        store.own_moves.record_change(game, *fork);
    }
    return line && !line->end;
}

void WriteTransaction::refold_touched() {
    do {
        const std::vector<GameId> games{touched_.begin(), touched_.end()};
        touched_.clear();
        for (const GameId game : games) {
            if (!game.is_classic() || game <= active_range_.top) {
                refold(game);
            }
        }
        tallies_.write();
        for (const auto* const mode : modes()) {
            mode->after_fold(*this, games);
        }
    } while (!touched_.empty());
}

void WriteTransaction::close_games() {
    if (active_range_.low > stored_.low) {
        for (const GameId game :
             store.games.not_final({stored_.low, active_range_.low.previous()})) {
            store.games.mark_stale(game);
        }
    }
    while (active_range_.top.next() < active_range_.low) {
        const auto next = store.events.next_mentioned(active_range_.top);
        active_range_.top =
            std::min(next.value_or(active_range_.low), active_range_.low.previous());
        if (next == active_range_.top) {
            refold(active_range_.top);
        }
    }
}

// The active range passes the charter's number of unended games, and the highest sealed game.
void WriteTransaction::stock_boards() {
    const auto boards = static_cast<std::size_t>(charter_->boards);
    const GameId sealed = store.events.highest_sealed();
    auto unended = active();
    while (unended.size() < boards || active_range_.top < sealed) {
        active_range_.top = active_range_.top.next();
        if (refold(active_range_.top)) {
            unended.push_back(active_range_.top);
        }
    }
    for (; active_range_.top > std::max(unended[boards - 1], sealed);
         active_range_.top = active_range_.top.previous()) {
        store.games.remove(active_range_.top, tallies_);
        store.own_moves.record_change(active_range_.top, 1);
    }
}

void WriteTransaction::settle() {
    for (const auto& [sender, stamp] : std::exchange(heard_, {})) {
        store.peers.record_heard(sender, stamp, now);
    }
    write_moves();
    is_indexing_again_ = std::exchange(must_index_again_, false);
    if (is_indexing_again_) {
        index_all_again();
    }
    if (std::exchange(has_indexed_, false) || !touched_.empty() || active_range_ != stored_) {
        update_games();
    }
    is_indexing_again_ = false;
}

void WriteTransaction::update_games() {
    if (charter_) {
        if (std::exchange(members_changed_, false)) {
            const auto open = store.games.not_final({{1}, active_range_.top});
            touched_.insert(open.begin(), open.end());
        }
        refold_touched();
        close_games();
        stock_boards();
        tallies_.write();
    }
    touched_.clear();
    store.events.set_active_range(active_range_);
    stored_ = active_range_;
}

void WriteTransaction::rebuild() {
    const auto charter = active_range_.charter;
    store.games.mark_all_stale();
    store.statistics.mark_all_stale();
    store.entries.mark_all_stale();
    store::reset_derived_tables(store.database);
    unwritten_moves_.clear();
    stored_ = active_range_ = store.events.active_range();
    charter_.reset();
    waiting_.reset();
    holdings.forget();
    must_index_again_ = true;
    // The charter goes first, so that the moves which count need not be read twice.
    if (charter) {
        apply(*charter, event_at(*charter));
    }
    for (auto seq = store.events.after(0); seq; seq = store.events.after(*seq)) {
        const auto event = event_at(*seq);
        use_quota(*this, event);
        if (seq != charter) {
            apply(*seq, event);
        }
    }
    settle();
}

void WriteTransaction::set_pin(const hive::Invite& invite) {
    pin_ = invite;
    store.slots.set(store::slot::invite, invite.text());
    active_range_.charter.reset();
    rebuild();
}

std::uint32_t WriteTransaction::next_serial() {
    const auto serial = std::max(store.slots.get(store::slot::serial).value_or(0) + 1,
                                 static_cast<std::uint32_t>(now.time_since_epoch().count()));
    store.slots.set(store::slot::serial, serial);
    return serial;
}

void WriteTransaction::confine_to(const store::Topics& topics) {
    (topics_ ? *topics_ : topics_.emplace()).insert(topics.begin(), topics.end());
}

void WriteTransaction::commit() {
    settle();
    holdings.write();
    if (transaction_.has_changed_rows()) {
        confine_to(is_confined() ? store::Topics{} : store::Topics{store::topic::anything});
        store.changes.note(*topics_);
    }
    transaction_.commit();
}

void migrate_modes(Database& database, const Modes& modes) {
    std::vector<store::LocalTables> all;
    for (const auto& mode : modes) {
        std::ranges::copy(mode->local_tables(), std::back_inserter(all));
    }
    migrate(database, all);
}

// The edition is stored last, so a process that is killed on the way leaves the work to the next.
void bring_tables_up_to_date(Node& node) {
    migrate_modes(node.store.database, node.settings.modes);
    std::string scripts = std::to_string(store::derived_version).append(store::derived_schema());
    for (const auto& mode : node.settings.modes) {
        scripts.append(mode->name())
            .append(std::to_string(mode->tables_version()))
            .append(mode->tables());
    }
    const auto edition = static_cast<std::int64_t>(std::hash<std::string>{}(scripts));
    const auto is_current = [&] {
        return node.store.slots.get(store::slot::derived_edition) == edition;
    };
    if (is_current()) {
        return;
    }
    if (store::Transaction emptying{node.store.database, store::Transaction::Kind::Write};
        !is_current()) {
        store::reset_derived_tables(node.store.database);
        emptying.commit();
    }
    if (WriteTransaction update{node}; !is_current()) {
        update.rebuild();
        update.store.slots.set(store::slot::derived_edition, edition);
        update.commit();
    }
}

}  // namespace chesshive::node
