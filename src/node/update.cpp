#include "node/update.hpp"
#include "store/candidates.hpp"

namespace chesshive::node {

using hive::GameId;

bool Update::has_effect(const hive::Event& event) const {
    return event.is_a_players() ? counts(event) : is_from_arbiter(event);
}

bool Update::record(const hive::Event& event) {
    if (!has_effect(event)) {
        if (!waiting_) {
            waiting_ = store.events.waiting_by_node();
            waiting_total_ = 0;
            for (const auto& each : *waiting_) {
                waiting_total_ += each.second;
            }
        }
        if (waiting_total_ >= waiting_in_all || (*waiting_)[event.node] >= waiting_per_node) {
            return false;
        }
        ++waiting_total_;
        ++(*waiting_)[event.node];
    }
    apply(store.events.append(event), event);
    return true;
}

void Update::apply(store::Seq seq, const hive::Event& event) {
    if (!has_effect(event)) {
        store.events.mark_waiting(seq, event);
    } else if (const auto* const move = event.as<hive::MoveMade>()) {
        store.events.index_move(seq, event, *move);
        touched_.insert(move->game);
    } else if (const auto* const seal = event.as<hive::Seal>()) {
        walk_.low = std::max(walk_.low, seal->low);
        if (store.events.offer_seal(seq, event, *seal)) {
            touched_.insert(seal->game);
        }
    } else if (const auto* const charter = event.as<hive::Charter>()) {
        adopt(seq, event, *charter);
    } else if (const auto* const entry = event.as<hive::Entry>()) {
        store.entries.add(seq, event, *entry);
    }
}

void Update::adopt(store::Seq seq, const hive::Event& event, const hive::Charter& charter) {
    store.events.record_chartered(charter);
    if (charter_ && std::pair{charter.serial, event.id} <
                        std::pair{charter_->serial, store.events.id_at(walk_.charter.value())}) {
        return;
    }
    const bool same_members = charter_ && charter_->members == charter.members;
    charter_ = std::make_shared<hive::Charter>(charter);
    walk_.charter = seq;
    if (!same_members) {
        members_changed_ = true;
        waiting_.reset();
        for (const auto released : store.events.release_waiting(charter)) {
            apply(released, event_at(released));
        }
        for (const auto withdrawn : store.entries.withdraw_uncounted(charter)) {
            apply(withdrawn, event_at(withdrawn));
        }
    }
}

hive::Line Update::fold(GameId game) const {
    std::optional<hive::Seal> seal;
    if (const auto seq = store.events.seal(game)) {
        seal = std::get<hive::Seal>(event_at(*seq).content);
    }
    const auto sealed = static_cast<hive::Ply>(seal ? seal->plies.size() : 0);
    store::Candidates candidates{store.database, game, sealed + 1, *charter_};
    return hive::fold_game(seal, [&](hive::Ply ply) { return candidates.take(ply); });
}

// Says whether the game is still going on.
bool Update::refold(GameId game) {
    const auto line = fold(game);
    if (const auto fork = store.games.replace(game, line, tallies_)) {
        store.own_moves.record_change(game, *fork);
    }
    return !line.end;
}

void Update::close_games() {
    if (walk_.low > stored_.low) {
        for (const GameId game : store.games.not_final({stored_.low, walk_.low.previous()})) {
            store.games.mark_stale(game);
        }
    }
    while (walk_.top.next() < walk_.low) {
        const auto next = store.events.next_mentioned(walk_.top);
        walk_.top = std::min(next.value_or(walk_.low), walk_.low.previous());
        if (next == walk_.top) {
            refold(walk_.top);
        }
    }
}

// The walk passes the charter's number of unended games, and the highest sealed game.
void Update::stock_boards() {
    const auto boards = static_cast<std::size_t>(charter_->boards);
    const GameId sealed = store.events.highest_sealed();
    auto unended = active();
    while (unended.size() < boards || walk_.top < sealed) {
        walk_.top = walk_.top.next();
        if (refold(walk_.top)) {
            unended.push_back(walk_.top);
        }
    }
    for (; walk_.top > std::max(unended[boards - 1], sealed); walk_.top = walk_.top.previous()) {
        store.games.remove(walk_.top, tallies_);
        store.own_moves.record_change(walk_.top, 1);
    }
}

void Update::settle() {
    if (touched_.empty() && walk_ == stored_) {
        return;
    }
    if (charter_) {
        if (std::exchange(members_changed_, false)) {
            const auto open = store.games.not_final({{1}, walk_.top});
            touched_.insert(open.begin(), open.end());
        }
        for (const GameId game : touched_) {
            if (game <= walk_.top) {
                refold(game);
            }
        }
        close_games();
        stock_boards();
        tallies_.write();
    }
    touched_.clear();
    store.events.set_walk(walk_);
    stored_ = walk_;
}

void Update::rebuild() {
    const auto charter = walk_.charter;
    store.games.mark_all_stale();
    store.statistics.mark_all_stale();
    store.entries.mark_all_stale();
    store::reset_derived_tables(store.database);
    stored_ = walk_ = store.events.walk();
    charter_.reset();
    waiting_.reset();
    // The charter goes first, so that the moves which count need not be read twice.
    if (charter) {
        apply(*charter, event_at(*charter));
    }
    for (auto seq = store.events.after(0); seq; seq = store.events.after(*seq)) {
        if (seq != charter) {
            apply(*seq, event_at(*seq));
        }
    }
    settle();
}

void Update::set_pin(const hive::Invite& invite) {
    pin_ = invite;
    store.slots.set(store::slot::invite, invite.text());
    walk_.charter.reset();
    rebuild();
}

std::uint32_t Update::next_serial() {
    const auto serial = std::max(store.slots.get(store::slot::serial).value_or(0) + 1,
                                 static_cast<std::uint32_t>(now.time_since_epoch().count()));
    store.slots.set(store::slot::serial, serial);
    return serial;
}

void Update::commit() {
    settle();
    transaction_.commit();
}

}  // namespace chesshive::node
