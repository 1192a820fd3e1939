// What modes do through the node.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// A stamp that is further ahead comes of a wrong clock, and must not carry later entries with it.
constexpr Duration furthest_followed = std::chrono::days{1};

// It is stamped after the person's earlier entries on its topic, whichever clock stamped those, so
// that their last word is the last.
void post_entry(WriteTransaction& update, const hive::Entry& entry);

// Only an entry with a player counts from a member, so this name stands for none.
constexpr const char* no_player = "ChessHive";
inline Player the_node_itself(const ReadTransaction& state) {
    return {no_player, state.address()};
}

int entries_in_last_day(const ReadTransaction& state, const Player& player, std::string_view mode,
                        std::string_view type);

// The name under which to sign what goes on from something that the player signed before. Other
// nodes may not know that two names are one person's.
Player signed_as_before(const ReadTransaction& state, const Player& player, const Player& before);

// Whether the game has ended for good, so that nothing said of it could help a player.
bool is_past_changing(const ReadTransaction& state, GameId game);

}  // namespace chesshive::node
