// The wishes that people have made, kept so that those of people with no say are never read.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes {

std::string_view wishes_table();

// Whether anyone has wished for an end at this ply or later.
bool has_wishes_since(const ReadTransaction& state, GameId game, Ply first);

// The ends that a person has wished for at this ply or later, and not taken back.
std::vector<hive::Ending> wishes_of(const ReadTransaction& state, GameId game,
                                    const std::string& person, Ply first);

// Those under which a person has made a wish, or taken one back.
std::vector<Player> wishing_names(const ReadTransaction& state, GameId game,
                                  const std::string& person);

// The end that an entry asks for. Nothing for one that takes the player's wishes back.
std::optional<hive::Ending> wish_of(const hive::Entry& entry);

}  // namespace chesshive::modes
