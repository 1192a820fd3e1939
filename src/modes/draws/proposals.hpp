// Who may end a game by agreement or resignation, and whether enough of them wish to.
#pragma once

#include <set>

#include "node/kind.hpp"
#include "store/entries.hpp"

namespace chesshive::modes {

// A player has a say for this many plies after playing, and their wish lapses after as many.
constexpr hive::Ply recent_plies = 20;

constexpr bool is_recent(hive::Ply ply, hive::Ply length) {
    return ply > length - recent_plies;
}
// Fewer players than this end no game.
constexpr std::size_t quorum = 2;

struct Proposal {
    // How it stands with one side whose consent it needs.
    struct Consent {
        chess::Color side;
        std::size_t given = 0;
        std::size_t needed = 0;
    };

    bool is_carried() const;

    hive::Ending end;
    std::set<std::string> supporters;  // as persons
    std::vector<Consent> consents;
};

// Those who have lately played, or voted, for each side.
class Electorate {
public:
    Electorate(const std::vector<node::Participant>& participants, const hive::Line& line);

    std::vector<chess::Color> sides_of(const hive::Player& player) const;

    // What the entries, which are in order, propose: a draw first, then either resignation.
    std::vector<Proposal> proposals(const std::vector<store::Filed>& entries) const;

private:
    Proposal weigh(const hive::Ending& end, const std::set<std::string>& wishers) const;

    hive::Ply length_;
    std::map<chess::Color, std::set<std::string>> players_;
};

// The end that an entry asks for. Nothing for one that takes the player's wishes back.
std::optional<hive::Ending> wish_of(const hive::Entry& entry);

}  // namespace chesshive::modes
