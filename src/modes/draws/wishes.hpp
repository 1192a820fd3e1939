// The wishes that people have made, kept so that those of people with no say are never read.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes {

std::string_view wishes_table();
void file_wish(store::Database& tables, const store::StoredEntry& entry);

// Whether anyone has wished for an end at this ply or later.
bool has_wishes_since(const node::ReadTransaction& state, hive::GameId game, hive::Ply first);

// The ends that a person has wished for at this ply or later, and not taken back.
std::vector<hive::Ending> wishes_of(const node::ReadTransaction& state, hive::GameId game,
                                    const std::string& person, hive::Ply first);

// Those under which a person has made a wish, or taken one back.
std::vector<hive::Player> wishing_names(const node::ReadTransaction& state, hive::GameId game,
                                        const std::string& person);

// The end that an entry asks for. Nothing for one that takes the player's wishes back.
std::optional<hive::Ending> wish_of(const hive::Entry& entry);

}  // namespace chesshive::modes
