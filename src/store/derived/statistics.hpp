// Totals and leaderboards. Tallies keep them up, so that no run has to count the whole history.
#pragma once

#include <limits>
#include <map>

#include "hive/score.hpp"
#include "store/db/database.hpp"

namespace chesshive::store {

struct Standing {
    Player player;
    int score = 0;
    std::string person{};  // if they have a page

    bool operator==(const Standing&) const = default;
};

struct NodeStanding {
    Address node;
    int moves = 0;

    bool operator==(const NodeStanding&) const = default;
};

// Ties are in the order of the keys of the players as they are shown, so that every node lists them
// alike.
struct Leaderboards {
    std::vector<Standing> moves;
    std::vector<Standing> checkmates;
    std::vector<Standing> week;     // moves today and on the six days before
    std::vector<Standing> streaks;  // days in a row, up to today or yesterday
    std::vector<NodeStanding> nodes;
    std::map<std::string, std::vector<Standing>> of_modes;

    void cut_to(std::size_t places);
    bool operator==(const Leaderboards&) const = default;
};

// The boards that rank players, each under the name that templates and JSON give it.
inline auto player_boards(const Leaderboards& boards) {
    std::vector<std::pair<std::string_view, const std::vector<Standing>*>> named{
        {"moves", &boards.moves},
        {"checkmates", &boards.checkmates},
        {"week", &boards.week},
        {"streaks", &boards.streaks}};
    for (const auto& [name, standings] : boards.of_modes) {
        named.emplace_back(name, &standings);
    }
    return named;
}

class Statistics : public Tables {
public:
    using Tables::Tables;

    // Players whose pages no longer show them as they are, by their keys.
    void mark_all_stale();
    void mark_stale(const std::string& player);
    void mark_stale_in(GameId game);
    std::vector<std::string> take_stale(int most);

    // In games of every kind.
    int moves_of(Address node) const;
    int players_in_week(Day today, int most = std::numeric_limits<int>::max()) const;
    // With those who have moved only in games that are not ranked.
    int all_players_in_week(Day today) const;
    Leaderboards leaderboards(Day today, int places) const;

private:
    std::vector<Standing> standings(Rows rows) const;
};

}  // namespace chesshive::store
