// The facts of a phrase, as they are stored.
#pragma once

#include "hive/outcome.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

std::string pack_facts(const Facts& facts);
Success unpack_success(const Database& database, std::string_view phrase, std::string facts);

}  // namespace chesshive::store
