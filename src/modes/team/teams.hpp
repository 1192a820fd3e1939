// Who is on which side. Somebody who has joined both, through two nodes or under two names, is on
// the one that they joined first.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes {

struct Teammate {
    hive::Player player;  // as they joined
    std::string person;
    chess::Color side = chess::Color::White;
};

std::string_view teams_table();
void file_joining(store::Database& tables, hive::GameId game, const store::StoredEntry& entry,
                  chess::Color side);

// Those who joined it first.
std::vector<Teammate> first_on_a_side(const node::ReadTransaction& state, hive::GameId game,
                                      chess::Color side, int most);
std::optional<Teammate> teammate_in(const node::ReadTransaction& state, hive::GameId game,
                                    const std::string& person);
std::optional<chess::Color> team_of(const node::ReadTransaction& state, hive::GameId game,
                                    const std::string& person);
int team_size(const node::ReadTransaction& state, hive::GameId game, chess::Color side);

}  // namespace chesshive::modes
