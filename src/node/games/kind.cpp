#include "node/games/kind.hpp"

#include "node/read_transaction.hpp"

namespace chesshive::node {

std::vector<GameId> Kind::changed_by(const ReadTransaction& /*state*/,
                                     const StoredEntry& entry) const {
    const auto game = GameId::parse(entry.topic);
    const bool is_ours = game && game->series == traits().letter && !game->is_abbreviated();
    return is_ours ? std::vector{*game} : std::vector<GameId>{};
}

std::vector<Participant> Kind::participants(const ReadTransaction& state, const Game& game,
                                            Ply first) const {
    std::vector<Participant> found;
    for (Ply ply = std::max(first, 1); ply <= game.length(); ++ply) {
        const auto& byline = game.at(ply).byline;
        found.push_back({byline.player, state.person_of(byline), ply});
    }
    return found;
}

std::vector<Participant> Kind::participations_of(const ReadTransaction& state, const Game& game,
                                                 const std::string& person, Ply first) const {
    auto found = participants(state, game, first);
    std::erase_if(found, [&](const Participant& each) { return each.person != person; });
    return found;
}

bool Kind::has_had_a_say(const ReadTransaction& state, const Game& game, const Player& player,
                         Ply first) const {
    return !participations_of(state, game, player.key(), first).empty();
}

std::optional<Color> side_of(const ReadTransaction& state, const std::vector<Byline>& seats,
                             const Player& player) {
    const auto found = std::ranges::find_if(seats, [&](const Byline& seat) {
        return !seat.player.name.empty() && state.person_of(seat) == player.key();
    });
    return found == seats.end() ? std::nullopt
                                : std::optional{static_cast<Color>(found - seats.begin())};
}

}  // namespace chesshive::node
