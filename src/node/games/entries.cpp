#include "node/games/entries.hpp"

#include "node/mail/post.hpp"

namespace chesshive::node {

void post_entry(WriteTransaction& update, const hive::Entry& entry) {
    const std::string person = update.person_of({entry.player.value(), update.address()});
    Time time = update.now;
    for (const auto& earlier :
         update.store.entries.by(person, entry.mode, update.now, update.now + furthest_followed)) {
        if (earlier.topic == entry.topic) {
            const Duration gap{earlier.node == update.address() ? 0 : 1};
            time = std::max(time, earlier.time + gap);
        }
    }
    post(update, entry, std::min(time, Time{Duration{hive::limits::unix_time}}));
    update.settle();
}

int entries_in_last_day(const ReadTransaction& state, const Player& player, std::string_view mode,
                        std::string_view type) {
    return state.store.entries.count_by(player, mode, type, state.now - std::chrono::days{1},
                                        state.now + furthest_followed);
}

// Another node's point, signed for here, would be somebody else.
Player signed_as_before(const ReadTransaction& state, const Player& player, const Player& before) {
    const bool is_same = state.person_of({before, state.address()}) == player.key();
    return is_same && before.key() != player.key() ? before : player;
}

// With no other member, no move can come that would displace the ending.
bool is_past_changing(const ReadTransaction& state, GameId game) {
    const auto summary = state.summary(game);
    return summary && summary->end && (summary->final || state.charter()->members.size() == 1);
}

}  // namespace chesshive::node
