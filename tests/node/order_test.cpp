// State is a function of the set of events: not of their order, their number or the path to it.
#include <sstream>

#include "node/audit.hpp"
#include "node/history.hpp"
#include "node_fixtures.hpp"

namespace chesshive::sim {
namespace {

// Slow polls make races, and an expulsion takes moves out of the count again.
std::vector<std::string> eventful_history(World& world) {
    std::vector<std::string> bodies;
    world.hub.reader = [&](const ftn::Message& message) { bodies.push_back(message.text); };
    world.pass(36h);
    REQUIRE(world.arbiter().change(
        [&](node::WriteTransaction& update) { return expel(update, world[1].address()); }));
    world.pass(6h);
    world.exchange();
    world.hub.reader = nullptr;
    return bodies;
}

std::string state_of(Station& station, const World& world) {
    std::string text = station.history(utc_day(world.now));
    for (const auto game : station.store.games.all(hive::GameRange::of_series(0))) {
        text += std::to_string(station.store.games.summary(game)->sealed_plies) + ' ';
    }
    return text;
}

TEST_CASE("any order and any duplication of the same events gives the same boards") {
    const auto seed = GENERATE(range(1, 9));
    CAPTURE(seed);
    World world{{.nodes = 4, .moves_per_day = 80, .poll = 2h, .short_games = 70},
                static_cast<std::uint64_t>(seed)};
    auto bodies = eventful_history(world);
    CHECK(world.referee.displaced(world.arbiter()) > 0);

    for (int round = 0; round < 2; ++round) {
        for (std::size_t count = bodies.size() / 4; count > 0; --count) {
            bodies.push_back(bodies[world.random() % bodies.size()]);
        }
        std::ranges::shuffle(bodies, world.random);
        Station& reader = world.add_station();
        reader.can_send = false;
        for (const auto& body : bodies) {
            world.inject(reader, body);
            if (world.random() % 4 == 0) {
                world.visit(reader);
            }
        }
        world.visit(reader);
        CHECK(state_of(reader, world) == state_of(world.arbiter(), world));
        CHECK(node::audit(reader.node).wrong_state.empty());
    }
}

TEST_CASE("a rebuild, and an import elsewhere, give the state that the runs gave") {
    World world{{.nodes = 3, .moves_per_day = 60, .poll = 1h, .short_games = 70}};
    eventful_history(world);
    Station& station = world[2];
    const std::string before = state_of(station, world);

    station.change([](node::WriteTransaction& update) {
        update.rebuild();
        return Done{};
    });
    CHECK(state_of(station, world) == before);

    std::stringstream file;
    const auto exported = export_history(station.node, file);
    file << "not an event\n";
    Station& newcomer = world.add_station();
    const auto imported = import_history(newcomer.node, file);
    CHECK(imported.added == exported);
    CHECK(imported.refused == 1);
    CHECK(state_of(newcomer, world) == before);
}

TEST_CASE_METHOD(SmallHive, "an audit tells a changed log from wrong derived state") {
    play(birch, 1, "e4 e5");
    CHECK(node::audit(birch.node).wrong_state.empty());
    birch.store.database.run("UPDATE lines SET plies = replace(plies, 'Player 1', 'Player 9')");
    CHECK_CONTAINS(node::audit(birch.node).wrong_state.at(0), "game 1");
    birch.store.database.run("UPDATE events SET text = replace(text, 'Player 1', 'Player 9')");
    CHECK(node::audit(birch.node).false_events.size() == 1);
}

}  // namespace
}  // namespace chesshive::sim
