// Who plays whom. It follows from the field and the results alone, so every node pairs alike.
#pragma once

#include <functional>

#include "hive/types.hpp"

namespace chesshive::modes::tournaments {

enum class Format { Knockout, RoundRobin, Group };

constexpr int largest_group = 7;

// An entrant's place in the field, from 0 for the highest rated.
using Seed = int;

struct Pairing {
    GameId game;
    Seed white = 0;
    Seed black = 0;
    std::optional<hive::Ending> end{};
    Ply plies = 0;
};

// Up to three games of a knockout, one of a round robin, or two in a group.
struct Match {
    // 2 for each win and 1 for each draw.
    int half_points(Seed seed) const;

    std::array<std::optional<Seed>, 2> seeds{};  // none for a bye, or until it is known
    std::vector<Pairing> games{};                // those that have begun
    bool is_over = false;
    std::optional<Seed> winner{};  // in a knockout
};

struct Placing {
    Seed seed = 0;
    int half_points = 0;
    // Sonneborn-Berger: the rivals' half points, each times those that were taken from that rival.
    int tie_break = 0;
    int wins = 0;
    int rounds_won = 0;
};

// The best first, as things stand.
using Table = std::vector<Placing>;

struct Bracket {
    std::vector<Pairing> games() const;
    bool has_moved(Seed seed) const;

    std::vector<std::vector<Match>> rounds;
    Table placings;
    bool is_over = false;
    // A round robin has one. So has each group, and last that of their winners.
    std::vector<Table> tables{};
};

// Gives a game its id, and its end if it has one. Rounds, and a match's games, count from 1.
using Scorer = std::function<Pairing(int round, int game, Seed white, Seed black)>;

Bracket bracket_of(Format format, int entrants, const Scorer& scorer);

}  // namespace chesshive::modes::tournaments
