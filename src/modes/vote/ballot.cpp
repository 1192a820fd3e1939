#include "modes/vote/ballot.hpp"

#include <algorithm>
#include <map>

#include "engine/notation.hpp"

namespace chesshive::modes {

const Choice* Ballot::choice_of(const hive::Player& player) const {
    const auto is_theirs = [key = player.key()](const CastVote& vote) {
        return vote.person == key;
    };
    const auto found = std::ranges::find_if(
        choices, [&](const Choice& each) { return std::ranges::any_of(each.voters, is_theirs); });
    return found == choices.end() ? nullptr : &*found;
}

int Ballot::votes() const {
    std::size_t total = 0;
    for (const auto& choice : choices) {
        total += choice.voters.size();
    }
    return static_cast<int>(total);
}

Ballot count_votes(const chess::Position& position, std::span<const CastVote> votes,
                   std::optional<Time> sealed, Duration window) {
    std::map<std::string, const CastVote*> standing;
    for (const auto& vote : votes) {
        if (from_uci(position, vote.uci)) {
            standing[vote.person] = &vote;
        }
    }
    Ballot ballot;
    for (const auto& vote : votes) {
        const auto move = from_uci(position, vote.uci);
        if (!move) {
            continue;
        }
        if (!ballot.opened) {
            ballot.opened =
                sealed && vote.byline.time < *sealed + window ? *sealed : vote.byline.time;
        }
        const auto known = std::ranges::find(ballot.choices, *move, &Choice::move);
        Choice& choice =
            known != ballot.choices.end() ? *known : ballot.choices.emplace_back(Choice{*move});
        if (standing.at(vote.person) == &vote) {
            choice.voters.push_back(vote);
        }
    }
    std::erase_if(ballot.choices, [](const Choice& each) { return each.voters.empty(); });
    std::ranges::stable_sort(ballot.choices, std::greater{},
                             [](const Choice& each) { return each.voters.size(); });
    return ballot;
}

}  // namespace chesshive::modes
