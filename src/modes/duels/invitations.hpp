// Challenges to people who have never played. Such a one names nobody, and a second entry has the
// name, encrypted for the two nodes concerned. So nothing that was typed is published.
#pragma once

#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

std::string_view invitation_tables();
void index_invitation(Database& tables, const StoredEntry& entry);
// Decrypts those that have been indexed, if they are for this node.
void open_invitations(WriteTransaction& update);

// For a challenge of this node's that is an invitation.
void post_invitation(WriteTransaction& update, GameId game, const Player& challenger,
                     const Player& invitee);

// `node` is the challenger's.
std::optional<Player> invitee_of(const ReadTransaction& state, GameId game, Address node);
// Those that are open.
std::vector<GameId> invitations_to(const ReadTransaction& state, const Player& player);

// Whether it falls to this node: as the one at the invitee's BBS, or as the challenger's, where
// that BBS has none that can read it.
bool must_mail_invitation(const ReadTransaction& state, const Challenge& challenge);

// Somebody of whom this node has never heard. They get one mail, for the first challenge alone.
bool is_a_stranger(const ReadTransaction& state, const Player& player);
bool is_their_first_challenge(WriteTransaction& update, const Player& stranger, GameId game);

}  // namespace chesshive::modes::duels
