#include "node/audit.hpp"

#include <fmt/core.h>

#include "hive/wire.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::node {
namespace {

void compare(const ReadTransaction& kept, const ReadTransaction& folded, Audit& audit) {
    if (kept.active_range() != folded.active_range()) {
        audit.wrong_state.emplace_back("the charter or the set of games is not what the log gives");
    }
    for (const auto* const kind : folded.kinds()) {
        for (const auto game : folded.listed(*kind)) {
            ++audit.games;
            if (kept.summary(game) != folded.summary(game) ||
                kept.store.games.plies(game) != folded.store.games.plies(game)) {
                audit.wrong_state.push_back(
                    fmt::format("game {} is not what the log gives", game.text()));
            }
        }
    }
    for (const auto& mode : kept.settings.modes) {
        if (kept.store.entries.marks(mode->name()) != folded.store.entries.marks(mode->name())) {
            audit.wrong_state.push_back(
                fmt::format("the entries of {} are not what the log gives", mode->name()));
        }
    }
    constexpr int places = 10'000;
    if (kept.leaderboards(places) != folded.leaderboards(places)) {
        audit.wrong_state.emplace_back("the leaderboards are not what the log gives");
    }
}

}  // namespace

Audit audit_log(const store::EventLog& log, const hive::HiveId& hive) {
    Audit audit;
    for (auto seq = log.after(0); seq; seq = log.after(*seq), ++audit.events) {
        const auto event = hive::read_event(log.at(*seq), hive);
        if (!event) {
            audit.false_events.push_back(fmt::format("event {}: {}", *seq, event.error().message));
        } else if (event->id != log.id_at(*seq) || !is_authentic(*event)) {
            audit.false_events.push_back(
                fmt::format("event {} is not as its author signed it", *seq));
        }
    }
    return audit;
}

Audit audit(Node& node) {
    const ReadTransaction kept{node};
    node.store.database.check_fully();
    Audit audit = audit_log(kept.store.events, kept.pin().hive);
    if (audit.false_events.empty()) {
        store::Store copy{"", Database::Open::Create};
        node.store.database.copy_to(copy.database);
        Node twin = node.twin(copy, node.mailbox, node.log);
        WriteTransaction folded{twin};
        folded.rebuild();
        compare(kept, folded, audit);
    }
    return audit;
}

}  // namespace chesshive::node
