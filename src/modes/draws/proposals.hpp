// Who may end a game by agreement or resignation, and whether enough of them wish to.
#pragma once

#include "modes/draws/wishes.hpp"

namespace chesshive::modes {

// A player has a say for this many plies after playing, and their wish lapses after as many.
constexpr Ply recent_plies = 20;

inline Ply first_recent(const hive::Line& line) {
    return line.length() - recent_plies + 1;
}

// Fewer players than this end no game.
constexpr std::size_t quorum = 2;

// The sides for which a person has lately played or voted, and the ends that they wish for.
struct Stance {
    std::vector<Color> sides() const;
    // Whether they wish for that end, and for a side whose consent it needs.
    bool supports(const hive::Ending& end) const;
    bool supports_any() const;

    unsigned bits = 0;  // none for somebody with no say
};

// Of everyone who has a say, by person.
std::map<std::string, Stance> stances_in(const ReadTransaction& state, const node::Game& game);
Stance stance_of(const ReadTransaction& state, const node::Game& game, const std::string& person);

struct Proposal {
    // How it stands with one side whose consent it needs.
    struct Consent {
        Color side;
        std::size_t given = 0;
        std::size_t needed = 0;
    };

    bool is_carried() const;

    hive::Ending end;
    std::size_t supporters = 0;
    std::vector<Consent> consents{};
};

// How many people take each stance, by its bits.
using StanceCounts = std::map<unsigned, std::size_t>;

// Those that anyone supports: a draw first, then either resignation.
std::vector<Proposal> proposals_from(const StanceCounts& counts);

}  // namespace chesshive::modes
