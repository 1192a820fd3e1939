#include "modes/draws/proposals.hpp"

#include <algorithm>

namespace chesshive::modes {
namespace {

using chess::Status;

constexpr std::array either_side{Color::White, Color::Black};
const std::array<hive::Ending, 3> wishable_ends{{{Status::DrawAgreement},
                                                 {Status::Resignation, Color::Black},
                                                 {Status::Resignation, Color::White}}};

unsigned bit_of(Color side) {
    return 1U << static_cast<int>(side);
}

unsigned bit_of(const hive::Ending& end) {
    return 4U << (std::ranges::find(wishable_ends, end) - wishable_ends.begin());
}

std::map<std::string, Stance> stances_among(const ReadTransaction& state, const node::Game& game,
                                            const std::vector<node::Participant>& participants) {
    std::map<std::string, Stance> stances;
    for (const auto& [player, person, ply] : participants) {
        stances[person].bits |= bit_of(game.mover_of(ply));
    }
    for (auto& [person, stance] : stances) {
        for (const auto& end : wishes_of(state, game.id, person, first_recent(game))) {
            stance.bits |= bit_of(end);
        }
    }
    return stances;
}

Proposal::Consent consent_of(Color side, const hive::Ending& end, const StanceCounts& counts) {
    std::size_t players = 0;
    std::size_t willing = 0;
    for (const auto& [bits, people] : counts) {
        if ((bits & bit_of(side)) != 0) {
            players += people;
            willing += Stance{bits}.supports(end) ? people : 0;
        }
    }
    return {side, willing, std::max(players / 2 + 1, end.winner ? quorum : 1)};
}

}  // namespace

std::vector<Color> Stance::sides() const {
    std::vector<Color> found;
    std::ranges::copy_if(either_side, std::back_inserter(found),
                         [&](Color side) { return (bits & bit_of(side)) != 0; });
    return found;
}

bool Stance::supports(const hive::Ending& end) const {
    return (bits & bit_of(end)) != 0 &&
           (!end.winner || (bits & bit_of(opposite(*end.winner))) != 0);
}

bool Stance::supports_any() const {
    return std::ranges::any_of(wishable_ends,
                               [&](const hive::Ending& end) { return supports(end); });
}

std::map<std::string, Stance> stances_in(const ReadTransaction& state, const node::Game& game) {
    return stances_among(state, game, game.kind->participants(state, game, first_recent(game)));
}

Stance stance_of(const ReadTransaction& state, const node::Game& game, const std::string& person) {
    const auto own = game.kind->participations_of(state, game, person, first_recent(game));
    return stances_among(state, game, own)[person];
}

bool Proposal::is_carried() const {
    return supporters >= quorum && std::ranges::all_of(consents, [](const Consent& each) {
               return each.given >= each.needed;
           });
}

std::vector<Proposal> proposals_from(const StanceCounts& counts) {
    std::vector<Proposal> found;
    for (const auto& end : wishable_ends) {
        Proposal proposal{end};
        for (const auto& [bits, people] : counts) {
            proposal.supporters += Stance{bits}.supports(end) ? people : 0;
        }
        for (const Color side : either_side) {
            if (side != end.winner) {
                proposal.consents.push_back(consent_of(side, end, counts));
            }
        }
        if (proposal.supporters > 0) {
            found.push_back(std::move(proposal));
        }
    }
    return found;
}

}  // namespace chesshive::modes
