#include "simulator/crowd.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/notation.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "node/games/entries.hpp"
#include "simulator/economy.hpp"

namespace chesshive::sim {
namespace {

constexpr int crowd_per_node = 4;

// One of the first few, so that votes meet.
std::string some_move(const node::ReadTransaction& state, hive::GameId game, Random& random) {
    const auto moves = state.game(game)->replay().position().legal_moves();
    return to_uci(moves[random() % std::min<std::size_t>(3, moves.size())]);
}

std::string some_command(const node::ReadTransaction& state, Random& random) {
    auto voting = state.in_play();
    std::erase_if(voting,
                  [&](hive::GameId game) { return !state.kind_of(game)->traits().is_by_vote; });
    const auto classic = state.active();
    const auto game = classic.at(random() % classic.size());
    const auto puzzles = modes::Puzzle::latest(state, modes::PuzzleKind::Mate, 1);
    switch (random() % 10) {
        case 0:
            return fmt::format("JOIN {}", random() % 2 == 0 ? "WHITE" : "BLACK");
        case 1:
            return fmt::format("TEAM {} Plan {}", voting.back().text(), random() % 100);
        case 2:
            return fmt::format("SAY {} Thought {}", game.text(), random() % 100);
        case 3:
            return puzzles.empty() ? "PUZZLE" : "SOLVE " + puzzles.front().answer();
        default:
            const auto chosen = voting.at(random() % voting.size());
            return fmt::format("VOTE {} {}", chosen.text(), some_move(state, chosen, random));
    }
}

void give_if_known(World& world, Station& station, std::string_view name, std::string_view line) {
    const auto verbs = commands::verbs_of(station.settings.modes);
    if (!station.is_down &&
        std::ranges::count(verbs, cut(line, ' ').first, &commands::Verb::word) > 0) {
        world.command(station, name, line);
    }
}

// Everyone who has had a say in a game asks for a draw, each at their own node.
void let_all_agree(World& world, Station& station) {
    std::vector<node::Participant> players;
    std::string line;
    {
        const node::ReadTransaction state{station.node};
        const auto games = state.in_play();
        const auto game = games.at(world.random() % games.size());
        players = state.kind_of(game)->participants(state, state.game(game).value(), 1);
        line = "DRAW " + game.text();
    }
    for (const auto& [player, person, ply] : players) {
        Station& own = world[player.address.node - 1];
        give_if_known(world, own, player.name, line);
    }
}

}  // namespace

void let_somebody_join_in(World& world) {
    Station& station = world[world.random() % world.stations.size()];
    if (station.is_down || station.settings.modes.empty()) {
        return;
    }
    if (world.random() % 60 == 0) {
        return let_all_agree(world, station);
    }
    const std::string line = some_command(node::ReadTransaction{station.node}, world.random);
    give_if_known(world, station, fmt::format("Player {}", world.random() % crowd_per_node), line);
}

std::string modes_as_seen_at(Station& station) {
    const node::ReadTransaction state{station.node};
    render::Templates templates;
    std::vector<hive::GameId> games;
    for (const auto* const kind : state.kinds()) {
        std::ranges::copy(state.listed(*kind), std::back_inserter(games));
    }
    std::string text = render::leaderboards_json(state.masks(), state.leaderboards(1'000)).dump() +
                       economy_as_seen_in(state);
    for (const auto game : games) {
        auto seen = render::annotated_json({state, templates, state.game(game).value()});
        // Only the arbiter knows when it will close a ballot.
        if (seen.contains("ballot")) {
            seen["ballot"].erase("closes_at");
        }
        text += seen.dump();
    }
    const auto ratings = state.is_on("duels") ? modes::duels::ranking(state, 1'000)
                                              : std::vector<modes::duels::Rating>{};
    for (const auto& [player, rating, rated] : ratings) {
        text += fmt::format("{} {} {}\n", player.key(), rating, rated);
    }
    for (const auto& mode : station.settings.modes) {
        for (const auto& mark : station.store.entries.marks(mode->name())) {
            text += mark.id.text();
        }
    }
    return text;
}

}  // namespace chesshive::sim
