// Who a caller is, in the door and the WebDoor. Callers choose their own names at a BBS, so a name
// that this node knows is not given to an account that merely has it.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

// Of this node's BBS. Either name may be empty.
store::Account account_named(const Settings& settings, std::string_view alias,
                             std::string_view real);

// The person whom the account belongs to, or would from its first call. Nothing if it only watches.
std::optional<Player> identify_caller(const ReadTransaction& state, const store::Account& account);

// The same, and it holds from now on.
std::optional<Player> admit_caller(WriteTransaction& update, const store::Account& account);

// Those of the account's names that belong to somebody whom it has not been shown to be.
std::vector<Player> unproved_names(const ReadTransaction& state, const store::Account& account);

// Once one of those is proved: the account is that person's, with what it has played so far.
void give_account_to(WriteTransaction& update, const store::Account& account, const Player& name);

// The sysop's word that two names are one person's, and so is a waiting account that has them both.
Result<Done> join_for_the_sysop(WriteTransaction& update, const Player& name, const Player& other);

// Notes when they were last here, and the game that they have opened. Their mail goes on for as
// long as they call.
void note_call(WriteTransaction& update, const Player& player,
               std::optional<GameId> game = std::nullopt);

}  // namespace chesshive::node
