// The arbiter's seal of a duel. It holds the whole game, and so outlives an expelled node's
// entries.
#pragma once

#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

struct SealedResult {
    // Nothing for any other entry, or for one that breaks a rule.
    static std::optional<SealedResult> read(const StoredEntry& entry);
    hive::Entry entry() const;

    GameId game;
    std::int64_t order = 0;  // in which results are rated
    Terms terms;
    hive::Line line;
};

// 2 for a win and 1 for a draw. Nothing for an abandoned game.
std::optional<int> half_points_of(Color side, const hive::Ending& end);

// The one with the least order, and then the least id.
std::optional<SealedResult> result_among(std::span<const StoredEntry> entries);

}  // namespace chesshive::modes::duels
