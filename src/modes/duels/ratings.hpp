// The hive's ratings, which follow from the sealed results in their order. Each belongs to a
// player's key as it was signed, since other nodes may not know two names for one person's.
#pragma once

#include "modes/common/elo.hpp"
#include "modes/duels/result.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::duels {

struct Rating {
    Player player;
    int rating = first_rating;
    int games = 0;  // rated ones
};

// What one duel was to one of its players.
struct Score {
    GameId game;
    Player rival;
    int half_points = 0;
    int rating = 0;             // after it
    std::optional<int> change;  // none in a casual game
};

struct Rivalry {
    Player rival;
    int wins = 0;
    int draws = 0;
    int losses = 0;
};

std::string_view rating_tables();
void index_result(Database& tables, const StoredEntry& entry);

// Rates the results that have been indexed, and again any that come after them in the order.
void update_ratings(WriteTransaction& update);

std::int64_t last_order(const ReadTransaction& state);
// The months, as 2026-02, in which sealed duels ended with a verdict; and those duels. Both the
// latest first.
std::vector<std::string> months_with_results(const ReadTransaction& state);
std::vector<GameId> results_in(const ReadTransaction& state, const std::string& month, int most);

// Nothing until a duel of theirs is sealed with a verdict.
std::optional<Rating> rating_of(const ReadTransaction& state, const std::string& key);
// That of the first of a person's names with a rated game, or else a beginner's.
Rating rating_under_any_name(const ReadTransaction& state, const Player& player);
// Of those with a rated game, the highest first.
std::vector<Rating> ranking(const ReadTransaction& state, int most);
std::vector<std::string> keys_with_results(const ReadTransaction& state);

std::optional<Score> score_in(const ReadTransaction& state, const std::string& key, GameId game);
std::vector<Score> latest_scores(const ReadTransaction& state, const std::string& key, int most);
// Those whom they have played most.
std::vector<Rivalry> rivalries(const ReadTransaction& state, const std::string& key, int most);

}  // namespace chesshive::modes::duels
