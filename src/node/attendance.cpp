#include "node/attendance.hpp"

#include "node/write_transaction.hpp"
#include "store/local/unsynced.hpp"

namespace chesshive::node {
namespace {

bool is_anything_to_note(const ReadTransaction& state, const Player& player) {
    return std::ranges::any_of(
        state.modes(), [&](const Mode* mode) { return mode->needs_attendance(state, player); });
}

}  // namespace

void attend(Node& node, Attendance attendance, const Player& player) {
    if (attendance == Attendance::Continues &&
        !is_anything_to_note(ReadTransaction{node}, player)) {
        return;
    }
    const store::LaxCommits lax{node.store.database};
    WriteTransaction update{node};
    update.confine_to({});
    for (const auto* const mode : update.modes()) {
        mode->attend(update, attendance, player);
    }
    update.commit();
}

}  // namespace chesshive::node
