// Who somebody is, by whichever name and way they come in. Each person plays under one name.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// Tidies the name, and cuts it to what the wire holds.
Player make_player(std::string_view name, Address address);

// "Ann Lee at 999:1/100"
std::string describe(const Player& player);

// Where the people are who use the door, the pages and the command line.
Address bbs_address(const Settings& settings);

// Each of this node's own addresses, and their bosses, stand for one BBS. Any other is itself.
Address home_of(const Settings& settings, Address address);

// Where mail goes for somebody who last wrote from this address, since the BBS may have moved.
Address present_address(const Settings& settings, Address address);

// The name that this person plays under. Everything that takes a player expects such a one.
Player identify(const ReadTransaction& state, Player named);
Player local_player(const ReadTransaction& state, std::string_view name);

// NAME, or NAME@ADDRESS for somebody who is not at this BBS. The first reads what the second
// writes.
Player named_here(const ReadTransaction& state, std::string_view text);
std::string name_here(const ReadTransaction& state, const Player& player);

// The same for a page that everyone reads. It is empty for a masked name.
std::string public_name_here(const ReadTransaction& state, const Player& player);

// `identify` for a name that somebody asks about, which may be at any member's own point.
Player look_up(const ReadTransaction& state, Player named);

// The one that they play under first.
std::vector<Player> names_of(const ReadTransaction& state, const Player& player);

// Under any of their names.
bool is_banned(const ReadTransaction& state, const Player& player);

// Whether anything has been played or said under the name.
bool has_history(const ReadTransaction& state, const Player& player);

// Makes all that is the other's the player's, history included.
Result<Done> join_names(WriteTransaction& update, const Player& player, const Player& other);
// Makes a name a person of its own again, with what was signed under it.
Result<Done> part_name(WriteTransaction& update, const Player& name);

}  // namespace chesshive::node
