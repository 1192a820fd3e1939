// The votes that have been cast, in a table that vote and team games share.
#pragma once

#include "node/state.hpp"

namespace chesshive::modes {

struct CastVote {
    hive::Byline byline;
    std::string person;
    hive::Ply ply = 0;
    std::string uci;
};

std::string_view votes_table();
void file_vote(store::Database& tables, hive::GameId game, const store::Filed& entry);

// Each ply's are in the order that every node gives them.
std::vector<CastVote> votes_from(const node::State& state, hive::GameId game, hive::Ply first,
                                 hive::Ply last);
std::vector<CastVote> votes_by(const node::State& state, hive::GameId game, hive::Ply ply,
                               const hive::Player& player);

}  // namespace chesshive::modes
