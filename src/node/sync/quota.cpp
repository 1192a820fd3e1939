#include "node/sync/quota.hpp"

#include <fmt/core.h>

#include "store/limits.hpp"

namespace chesshive::node {
namespace {

namespace limits = store::limits;

// As the sysop reads it, too.
std::string kind_of(const hive::Event& event) {
    if (const auto* const entry = event.as<hive::Entry>(); entry != nullptr && entry->player) {
        return "entries of " + entry->mode;
    }
    return event.is_a_players() ? "moves" : "bytes of charters and seals";
}

std::int64_t size_of(const hive::Event& event) {
    return event.is_a_players() ? 1 : std::ssize(event.text);
}

// In either direction, so that a clock that is set back takes no quota away.
std::int64_t by_now(const ReadTransaction& state, limits::Quota quota) {
    const Time began = state.store.slots.get(store::slot::hive_began).value_or(state.now);
    const auto age = std::chrono::floor<std::chrono::days>(std::chrono::abs(state.now - began));
    return quota.at_first + quota.each_day * age.count();
}

std::int64_t quota_for(const ReadTransaction& state, const hive::Event& event) {
    const auto quota = by_now(state, event.is_a_players() ? limits::events : limits::ruling_bytes);
    if (event.as<hive::MoveMade>() == nullptr) {
        return quota;
    }
    const std::int64_t credited = state.store.statistics.moves_of(event.node);
    return std::min(quota, 2 * credited + by_now(state, limits::idle_moves));
}

bool is_a_ruling(const ReadTransaction& state, const hive::Event& event) {
    return !event.is_a_players() && state.is_from_arbiter(event);
}

}  // namespace

void use_quota(WriteTransaction& update, const hive::Event& event) {
    auto& slots = update.store.slots;
    if (!is_a_ruling(update, event)) {
        update.holdings.of(event.node, kind_of(event)).amount += size_of(event);
    } else if (event.time < slots.get(store::slot::hive_began).value_or(Time::max())) {
        slots.set(store::slot::hive_began, event.time);
    }
}

Result<Done> check_quota(WriteTransaction& update, const hive::Event& event) {
    if (is_a_ruling(update, event)) {
        return Done{};
    }
    auto& [amount, quota] = update.holdings.of(event.node, kind_of(event));
    const std::int64_t needed = amount + size_of(event);
    if (needed > quota) {
        quota = quota_for(update, event);
    }
    // The moves that have come in this transaction may be in lines, and so earn more.
    if (needed > quota) {
        update.settle();
        quota = quota_for(update, event);
    }
    if (needed > quota) {
        return Error{fmt::format("{} has used all its quota here, which is {} {} for now",
                                 event.node.text(), quota, kind_of(event))};
    }
    return Done{};
}

}  // namespace chesshive::node
