#include "modes/draws/proposals.hpp"

#include <algorithm>

namespace chesshive::modes {

using chess::Color;
using chess::Status;

bool Proposal::is_carried() const {
    return supporters.size() >= quorum && std::ranges::all_of(consents, [](const Consent& each) {
               return each.given >= each.needed;
           });
}

std::optional<hive::Ending> wish_of(const hive::Entry& entry) {
    if (const auto side = hive::parse_color(entry.value); entry.type == "resign" && side) {
        return hive::Ending{Status::Resignation, opposite(*side)};
    }
    return entry.type == "draw" ? std::optional{hive::Ending{Status::DrawAgreement}} : std::nullopt;
}

Electorate::Electorate(const std::vector<node::Participant>& participants, const hive::Line& line)
    : length_(line.length()), players_{{Color::White, {}}, {Color::Black, {}}} {
    for (const auto& [player, person, ply] : participants) {
        if (is_recent(ply, length_) && ply <= length_ + 1) {
            players_.at(line.mover_of(ply)).insert(person);
        }
    }
}

std::vector<Color> Electorate::sides_of(const hive::Player& player) const {
    std::vector<Color> sides;
    for (const auto& [side, keys] : players_) {
        if (keys.contains(player.key())) {
            sides.push_back(side);
        }
    }
    return sides;
}

Proposal Electorate::weigh(const hive::Ending& end, const std::set<std::string>& wishers) const {
    Proposal proposal{end};
    for (const auto& [side, keys] : players_) {
        if (side == end.winner) {
            continue;
        }
        std::vector<std::string> willing;
        std::ranges::set_intersection(keys, wishers, std::back_inserter(willing));
        proposal.supporters.insert(willing.begin(), willing.end());
        proposal.consents.push_back(
            {side, willing.size(), std::max(keys.size() / 2 + 1, end.winner ? quorum : 1)});
    }
    return proposal;
}

std::vector<Proposal> Electorate::proposals(const std::vector<store::Filed>& entries) const {
    std::vector<Proposal> found;
    for (const hive::Ending end : {hive::Ending{Status::DrawAgreement},
                                   {Status::Resignation, Color::Black},
                                   {Status::Resignation, Color::White}}) {
        std::set<std::string> wishers;
        for (const auto& entry : entries) {
            if (entry.player && entry.type == "withdraw") {
                wishers.erase(entry.person);
            } else if (entry.player && wish_of(entry) == end && is_recent(entry.ply, length_)) {
                wishers.insert(entry.person);
            }
        }
        if (auto proposal = weigh(end, wishers); !proposal.supporters.empty()) {
            found.push_back(std::move(proposal));
        }
    }
    return found;
}

}  // namespace chesshive::modes
