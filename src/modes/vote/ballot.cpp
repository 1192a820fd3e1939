#include "modes/vote/ballot.hpp"

#include <algorithm>
#include <map>

#include "engine/notation.hpp"

namespace chesshive::modes {

const Choice* Ballot::choice_of(const hive::Player& player) const {
    const auto is_theirs = [key = player.key()](const hive::Byline& vote) {
        return vote.player.key() == key;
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

Ballot count_votes(const chess::Position& position, std::span<const store::Filed> votes,
                   std::optional<Time> sealed, Duration window) {
    std::map<std::string, const store::Filed*> standing;
    for (const auto& vote : votes) {
        if (from_uci(position, vote.value)) {
            standing[vote.player->key()] = &vote;
        }
    }
    Ballot ballot;
    for (const auto& vote : votes) {
        const auto move = from_uci(position, vote.value);
        if (!move) {
            continue;
        }
        if (!ballot.opened) {
            ballot.opened = sealed && vote.time < *sealed + window ? *sealed : vote.time;
        }
        const auto known = std::ranges::find(ballot.choices, *move, &Choice::move);
        Choice& choice =
            known != ballot.choices.end() ? *known : ballot.choices.emplace_back(Choice{*move});
        if (standing.at(vote.player->key()) == &vote) {
            choice.voters.push_back(vote.byline());
        }
    }
    std::erase_if(ballot.choices, [](const Choice& each) { return each.voters.empty(); });
    std::ranges::stable_sort(ballot.choices, std::greater{},
                             [](const Choice& each) { return each.voters.size(); });
    return ballot;
}

}  // namespace chesshive::modes
