// The players' entries of duels, indexed so that a fold reads only those that can bear on it.
// Whatever a node without a seat signs then costs nothing more.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes::duels {

struct Challenge;
struct Duel;

// As much of such an entry as the rules read.
struct Act {
    std::string type;
    Byline byline;
    Ply ply = 0;
    std::string value;  // for an acceptance its own id, by which a start names it
};

std::string_view acts_table();
void index_act(Database& tables, GameId game, const StoredEntry& entry);

// Those of one duel, each list in the order of the entries.
class Acts {
public:
    Acts(const Database& tables, GameId game) : tables_(tables), game_(game) {}

    std::vector<Act> starts_from(Address node) const;
    std::vector<Act> moves_after(const std::string& digest, Address node) const;
    // The lengths of the line after which a node has signed more than one move.
    std::vector<Ply> forks_from(Address node) const;
    // Draws, resignations and timeouts.
    std::vector<Act> endings_from(Address one, Address other) const;
    // Of one type, for the turn after this ply.
    std::vector<Act> at_ply(std::string_view type, Address node, Ply ply) const;
    // A withdrawal or a lapse from the challenger's node, or a `decline` by somebody who may.
    // That of an invitation names nobody.
    std::optional<Act> first_closing(const Challenge& challenge) const;
    std::optional<Act> acceptance(const std::string& id) const;

private:
    const Database& tables_;
    GameId game_;
};

// These three count only acceptances by somebody who may accept. The first also passes over
// anyone who is banned here, or whom the challenger has blocked.
std::optional<Act> first_acceptance(const ReadTransaction& state, const Duel& duel);
std::vector<Act> acceptances_here(const ReadTransaction& state, const Duel& duel);
bool has_accepted(const ReadTransaction& state, const Duel& duel, const Player& player);

}  // namespace chesshive::modes::duels
