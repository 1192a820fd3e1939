#include "node/inbox.hpp"

#include <algorithm>

#include "node/games/play.hpp"

namespace chesshive::node {

int Inbox::count() const {
    return static_cast<int>(std::ranges::count(waiting, true, &InboxRow::is_own));
}

const InboxRow* Inbox::row_of(GameId game) const {
    const auto found = std::ranges::find(waiting, game, &InboxRow::game);
    return found == waiting.end() ? nullptr : &*found;
}

Inbox inbox_of(const ReadTransaction& state, const Player& player) {
    Inbox inbox;
    if (refusal_to_visit(state, player)) {
        return inbox;
    }
    for (const auto* const mode : state.modes()) {
        mode->add_to_inbox(state, player, inbox);
    }
    const auto open = open_among(state, state.active(), player);
    const auto watched = state.store.mail_users.watched(player);
    for (const auto game : open) {
        if (game == open.front() || std::ranges::count(watched, game) > 0) {
            inbox.waiting.push_back({.kind = "shared_move", .game = game, .is_own = false});
        }
    }
    std::ranges::stable_sort(inbox.waiting, {}, [](const InboxRow& row) {
        return std::pair{row.due.value_or(Time::max()), !row.is_own};
    });
    return inbox;
}

}  // namespace chesshive::node
