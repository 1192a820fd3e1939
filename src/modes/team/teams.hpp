// Who is on which side. Somebody who has joined both, through two nodes or under two names, is on
// the one that they joined first.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes {

struct Teammate {
    Player player;  // as they joined
    std::string person;
    Color side = Color::White;
};

std::string_view teams_table();
void index_joining(Database& tables, GameId game, const StoredEntry& entry, Color side);

// Those who joined it first.
std::vector<Teammate> first_on_a_side(const ReadTransaction& state, GameId game, Color side,
                                      int most);
std::optional<Teammate> teammate_in(const ReadTransaction& state, GameId game,
                                    const std::string& person);
std::optional<Color> team_of(const ReadTransaction& state, GameId game, const std::string& person);
int team_size(const ReadTransaction& state, GameId game, Color side);

}  // namespace chesshive::modes
