// The votes that have been cast, in a table that vote and team games share.
#pragma once

#include <map>

#include "node/read_transaction.hpp"

namespace chesshive::modes {

struct CastVote {
    Byline byline;
    std::string person;
    Ply ply = 0;
    std::string uci;
    std::int64_t sequence = 0;
    hive::EventId id;
};

std::string_view votes_table();
void index_vote(Database& tables, GameId game, const StoredEntry& entry);

// Each ply's are in the order that every node gives them.
std::vector<CastVote> votes_from(const ReadTransaction& state, GameId game, Ply first, Ply last);
std::vector<CastVote> votes_by(const ReadTransaction& state, GameId game, Ply first, Ply last,
                               const std::string& person);

// One person's part in one game.
struct Voting {
    GameId game;
    int ballots = 0;
    Player player;  // as their latest vote names them
    Time latest;
};

// The highest game first.
std::vector<Voting> votings_of(const ReadTransaction& state, const std::string& person,
                               hive::GameRange range, int most);

// These have a person's votes counted again: one's, or those of all who have voted for a ply.
void note_voter(Database& tables, GameId game, const std::string& person);
void note_voters(Database& tables, GameId game, Ply ply);
// By game. From then on they count as seen to.
std::map<GameId, std::vector<std::string>> take_noted_voters(Database& tables,
                                                             hive::GameRange range);

}  // namespace chesshive::modes
