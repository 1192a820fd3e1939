// The JSON fields of each event. Private to this folder, which keeps JSON out of all others.
#pragma once

#include <nlohmann/json.hpp>

#include "hive/event.hpp"
#include "hive/field.hpp"

namespace chesshive::hive {

using Json = nlohmann::json;

// The bytes that are signed and hashed, as Field::canonical makes them of an object.
std::string canonical(const Json& object);

Content read_content(const Field& event);
Json write_statement(const Statement& statement);

}  // namespace chesshive::hive
