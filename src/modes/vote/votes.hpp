// The votes that have been cast, in a table that vote and team games share.
#pragma once

#include <map>

#include "node/read_transaction.hpp"

namespace chesshive::modes {

struct CastVote {
    hive::Byline byline;
    std::string person;
    hive::Ply ply = 0;
    std::string uci;
    std::int64_t sequence = 0;
    hive::EventId id;
};

std::string_view votes_table();
void file_vote(store::Database& tables, hive::GameId game, const store::StoredEntry& entry);

// Each ply's are in the order that every node gives them.
std::vector<CastVote> votes_from(const node::ReadTransaction& state, hive::GameId game,
                                 hive::Ply first, hive::Ply last);
std::vector<CastVote> votes_by(const node::ReadTransaction& state, hive::GameId game,
                               hive::Ply first, hive::Ply last, const std::string& person);

// These have a person's votes counted again: one's, or those of all who have voted for a ply.
void note_voter(store::Database& tables, hive::GameId game, const std::string& person);
void note_voters(store::Database& tables, hive::GameId game, hive::Ply ply);
// By game. From then on they count as seen to.
std::map<hive::GameId, std::vector<std::string>> take_noted_voters(store::Database& tables,
                                                                   hive::GameRange range);

}  // namespace chesshive::modes
