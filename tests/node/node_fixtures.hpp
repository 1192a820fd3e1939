// A small hive on a perfect network, for the node's tests.
#pragma once

#include "base/text.hpp"
#include "node/sync/membership.hpp"
#include "simulator/forgery.hpp"
#include "support/catch.hpp"

namespace chesshive::sim {

using namespace std::chrono_literals;
using hive::GameId;

struct SmallHive {
    // Each move has a new player, so that no limit is met.
    void play(Station& station, int game, std::string_view moves) {
        for (const auto move : words(moves)) {
            REQUIRE(world.play(station, {game}, move, "Player " + std::to_string(++players)));
        }
    }

    static std::string moves(Station& station, int game) {
        std::vector<std::string> found;
        for (const auto& ply : station.store.games.plies({game})) {
            found.push_back(ply.san);
        }
        return join(found, " ");
    }

    static std::string active(Station& station) {
        std::vector<std::string> found;
        for (const auto game : node::ReadTransaction{station.node}.active()) {
            found.push_back(std::to_string(game.number));
        }
        return join(found, " ");
    }

    static store::GameSummary summary(Station& station, int game) {
        return station.store.games.summary({game}).value();
    }

    void receive(Station& station, const std::string& body, Address origin = hub_address) {
        world.inject(station, body, origin);
        world.visit(station);
    }

    World world{Conditions{.nodes = 3, .poll = 1h}};
    Station& alder = world[0];
    Station& birch = world[1];
    Station& cedar = world[2];
    int players = 0;
};

}  // namespace chesshive::sim
