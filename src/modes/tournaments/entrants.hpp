// Who has entered each tournament and not left it. Only the node at which somebody entered can take
// them out.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes::tournaments {

std::string_view entrant_tables();
void index_entrant(Database& tables, const StoredEntry& entry);
// Works out where each player stands whose entries have been indexed since the last time.
void update_entrants(Database& tables);

int count_entrants(const ReadTransaction& state, const std::string& id);

// These give the earliest first.
std::vector<Byline> entrants_of(const ReadTransaction& state, const std::string& id, int most);
std::vector<Byline> entrants_here(const ReadTransaction& state, const std::string& id);
std::optional<Byline> find_entrant(const ReadTransaction& state, const std::string& id,
                                   const Player& person);

// By the player's key, with no joining of names.
bool is_entered(const ReadTransaction& state, const std::string& id, const Byline& player);

}  // namespace chesshive::modes::tournaments
