// Events that this version would never write: from a later one, or from a liar.
#pragma once

#include <nlohmann/json.hpp>

#include "simulator/world.hpp"

namespace chesshive::sim {

// The fields of a statement as the station would sign it now, without the signature.
nlohmann::json fields_of(Station& station, const hive::Statement& statement);

// A body that holds these fields, whatever they are, signed with this key.
std::string signed_body(const nlohmann::json& fields, const hive::SigningKey& key);

// The first legal move in one of the station's games.
hive::MoveMade some_move(Station& station, hive::GameId game);

// Sends an event of an unknown type, and a move with unknown fields that must reach every board.
void speak_from_the_future(World& world, Station& station);

}  // namespace chesshive::sim
