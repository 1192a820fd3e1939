// How many people predict each result of a game. Each one's latest counts, however long ago it was.
#pragma once

#include <map>

#include "node/read_transaction.hpp"

namespace chesshive::modes {

std::string_view prediction_tables();
void index_prediction(Database& tables, const StoredEntry& entry);

// By `white`, `draw` and `black`, as if what is hidden had not been said. Empty if nobody predicts.
std::map<std::string, int> count_predictions(const ReadTransaction& state, GameId game);

}  // namespace chesshive::modes
