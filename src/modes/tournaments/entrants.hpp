// Who has entered each tournament and not left it. Only the node at which somebody entered can take
// them out.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes::tournaments {

std::string_view entrant_tables();
void file_entrant(store::Database& tables, const store::StoredEntry& entry);
// Works out where each player stands whose entries have been filed since the last time.
void update_entrants(store::Database& tables);

int count_entrants(const node::ReadTransaction& state, const std::string& id);

// These give the earliest first.
std::vector<hive::Byline> entrants_of(const node::ReadTransaction& state, const std::string& id,
                                      int most);
std::vector<hive::Byline> entrants_here(const node::ReadTransaction& state, const std::string& id);
std::optional<hive::Byline> find_entrant(const node::ReadTransaction& state, const std::string& id,
                                         const hive::Player& person);

// By the player's key, with no joining of names.
bool is_entered(const node::ReadTransaction& state, const std::string& id,
                const hive::Byline& player);

}  // namespace chesshive::modes::tournaments
