#include "node/sync/catching_up.hpp"

#include "node/sync/repair.hpp"
#include "node/sync/spans.hpp"
#include "node/usable_time.hpp"

namespace chesshive::node {
namespace {

constexpr store::Slot<Time> behind_since{"catching_up.since"};
constexpr store::Slot<Duration> patience_left{"catching_up.left"};

bool shows_more(const ReadTransaction& state, const hive::Report& report) {
    const auto lacks_entries = [&](const auto& mode) {
        return !mode->is_local() && is_behind(state, report, std::string{mode->name()});
    };
    const auto lacks_a_seal = [&](const hive::Board& board) {
        const auto game = state.summary(board.game);
        return !game || board.sealed_plies > game->sealed_plies;
    };
    return report.charter_serial > state.charter()->serial ||
           report.low > state.active_range().low ||
           std::ranges::any_of(report.boards, lacks_a_seal) ||
           !differing_boards(state, report).empty() ||
           std::ranges::any_of(state.settings.modes, lacks_entries);
}

// An arbiter's new nonce shows that a member has written since, and that this is no old mail.
bool has_caught_up(const ReadTransaction& state) {
    const auto& slots = state.store.slots;
    if (state.charter() == nullptr ||
        (state.is_arbiter() && slots.get(store::slot::nonce_echoed) != true)) {
        return false;
    }
    const auto reports = reports_since(state, slots.get(behind_since).value());
    return !reports.empty() &&
           std::ranges::none_of(reports, std::bind_front(shows_more, std::cref(state)));
}

}  // namespace

void after_restore(WriteTransaction& update) {
    for (const auto& mode : update.settings.modes) {
        mode->after_restore(update);
    }
    begin_catching_up(update);
}

void begin_catching_up(WriteTransaction& update) {
    auto& slots = update.store.slots;
    slots.set(behind_since, update.now);
    slots.set(patience_left, longest_catching_up);
    slots.set(store::slot::sync_due, true);
    if (update.is_arbiter()) {
        slots.set(store::slot::nonce, update.node.draw<hive::Nonce>());
        slots.set(store::slot::nonce_echoed, false);
    }
}

bool is_catching_up(const ReadTransaction& state) {
    return state.store.slots.get(patience_left) > Duration{0} && !state.is_sole_signer();
}

void review_catching_up(WriteTransaction& update, Duration step) {
    auto& slots = update.store.slots;
    const Duration left = slots.get(patience_left).value_or(Duration{0});
    if (left <= Duration{0}) {
        return;
    }
    update.settle();
    if (update.is_sole_signer() || has_caught_up(update)) {
        slots.set(patience_left, Duration{0});
        update.node.log.info("caught up with the hive");
    } else {
        // The step that leads to a restore is no part of the wait.
        const Duration waited = std::chrono::abs(update.now - slots.get(behind_since).value());
        slots.set(patience_left, left - std::min(step, waited));
    }
}

std::optional<Error> refusal_to_decide(const ReadTransaction& state) {
    if (!is_catching_up(state)) {
        return std::nullopt;
    }
    return Error{
        "this node is catching up after a restore, and decides nothing until the members have sent "
        "what it lacks. "
        "That takes some hours, and at most two days of working mail; `chesshive status` shows "
        "when it is over"};
}

bool waits_for_entries(WriteTransaction& update, std::string_view mode,
                       std::span<const hive::Report> reports) {
    const Timer timer{"behind", std::string{mode}};
    if (std::ranges::none_of(reports, [&](const hive::Report& each) {
            return is_behind(update, each, timer.subject);
        })) {
        stop_timer(update, timer);
        return false;
    }
    return run_timer(update, timer) < longest_catching_up;
}

}  // namespace chesshive::node
