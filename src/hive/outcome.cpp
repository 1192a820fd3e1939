#include "hive/outcome.hpp"

namespace chesshive::hive {

Refusal Refusal::of(Misreading misreading, Facts facts) {
    constexpr std::array by_kind{Reason{"move.unreadable"}, Reason{"move.ambiguous"},
                                 Reason{"move.illegal"},
                                 Reason{"move.wrong_number", Obstacle::Overtaken}};
    const Reason reason = by_kind.at(static_cast<std::size_t>(misreading.refusal.kind));
    return {reason, std::move(facts), std::move(misreading)};
}

}  // namespace chesshive::hive
