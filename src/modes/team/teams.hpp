// Who is on which side. Somebody who has joined both, through two nodes or under two names, is on
// the one that they joined first.
#pragma once

#include "node/state.hpp"

namespace chesshive::modes {

struct Teammate {
    hive::Player player;  // as they joined
    chess::Color side;
};

// By person.
using Teams = std::map<std::string, Teammate>;

std::string_view teams_table();
void file_joining(store::Database& tables, hive::GameId game, const store::Filed& entry,
                  chess::Color side);

Teams teams_of(const node::State& state, hive::GameId game);
std::optional<Teammate> teammate_in(const node::State& state, hive::GameId game,
                                    const std::string& person);
std::optional<chess::Color> team_of(const node::State& state, hive::GameId game,
                                    const std::string& person);
bool has_members(const node::State& state, hive::GameId game, chess::Color side);

}  // namespace chesshive::modes
