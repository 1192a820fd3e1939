// What the arbiter makes final when it advances.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hive/event.hpp"

namespace chesshive::hive {

// A game is not sealed while a member reports play that the arbiter lacks. The wait is bounded,
// since a member may lie. It is longer after an absence, when there is much to catch up on.
constexpr Duration usual_patience = std::chrono::days{1};
constexpr Duration patience_after_absence = std::chrono::days{7};
constexpr Duration absence = std::chrono::days{2};

// What the arbiter saw of a game at its previous advance.
struct Observation {
    std::string moves;  // in UCI, each followed by a space
    Duration idle{0};
    Duration patience = usual_patience;  // how much longer a dispute may delay a seal
};

struct ObservedGame {
    GameId id;
    Line line;
    std::optional<Observation> observation;
};

// Whether a member's report shows play in this game that the line does not hold.
bool disputes(const Report& report, GameId game, const Line& line);

struct Elapsed {
    Duration usable;
    Duration by_the_clock;
};

struct Advance {
    std::vector<Seal> seals;
    GameId low;  // the lowest game that they leave unended
};

// `games` are those of the active range whose ends are not sealed, in order, and `beyond` is the
// number after that range. `since` and `reports` date from the previous advance. Updates each
// game's observation, and returns the seals to post.
Advance advance(std::vector<ObservedGame>& games, GameId beyond, const Elapsed& since,
                const Rules& rules, const std::vector<Report>& reports);

}  // namespace chesshive::hive
