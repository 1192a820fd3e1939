// What plies that come and go add to the statistics, gathered so that each row is written once.
#pragma once

#include <map>
#include <span>

#include <unordered_map>
#include "hive/score.hpp"
#include "store/people.hpp"

namespace chesshive::store {

using PlayerId = std::int64_t;

// It must be written before the statistics are read, and within the same transaction.
class Tallies {
public:
    explicit Tallies(Database& database) : database_(database) {}

    // Counts some plies of a game in (+1) or out (-1), and returns the player of each. Of a game
    // that is not ranked it counts only each player's share, and the hive's days.
    std::vector<PlayerId> count(hive::GameId game, std::span<const hive::ScoredPly> plies,
                                int change, bool is_ranked = true);
    void write();

private:
    struct Tally {
        PlayerId player = 0;
        int games = 0;
        int checkmates = 0;
        std::array<int, chess::piece_types.size()> by_piece{};
        std::map<Day, int> by_day;
    };

    Tally& tally_of(const hive::Byline& byline);
    int count_share(PlayerId player, hive::GameId game, std::array<int, 2> by_color);
    void write_totals(const Tally& tally);
    void write_shown(const std::string& person, PlayerId player);
    void write_days(const Tally& tally);
    void add_days(PlayerId player, Day first, Day last);
    void remove_day(PlayerId player, Day day);

    Database& database_;
    std::unordered_map<std::string, Tally> by_player_;
    // By the address and name as they were signed, and whether that was the signer's own address.
    std::map<std::tuple<Address, bool, std::string>, Tally*> by_spelling_;
    std::map<std::pair<Day, Address>, int> by_node_;
    std::size_t plies_ = 0;
};

}  // namespace chesshive::store
