// How postings are made: a node signs those of its own wallets, and the arbiter puts all in one
// order.
#pragma once

#include "modes/credits/books.hpp"

namespace chesshive::modes::credits {

Byline owner_here(const ReadTransaction& state, const Player& player);

// The refusal gives the price and the balance.
std::optional<Refusal> refusal_to_pay(const ReadTransaction& state, const Player& player,
                                      Amount price);

// Signs a posting for a wallet at this node, and returns its ref.
std::string post_own(WriteTransaction& update, const Posting& posting);

bool takes_bets(const ReadTransaction& state, GameId game);

// The rest is for the arbiter. This leaves out those whose refs are booked already.
void book(WriteTransaction& update, std::vector<Posting> postings);
// Books what the nodes have signed, and settles the pools of games that are final.
void book_what_is_due(WriteTransaction& update);

// A posting with no owner, of which a subject has one of each kind.
Posting ruling(const std::string& kind, const std::string& subject, std::string detail = "-");

}  // namespace chesshive::modes::credits
