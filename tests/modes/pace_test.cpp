// A small hive's games keep moving.
#include "modes_fixtures.hpp"
#include "simulator/regulars.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE("three people who call once a day finish a game in three weeks") {
    const auto seed = GENERATE(1, 2, 3);
    CHECK(pace_of({.people = 3}, seed).first_end.value_or(99) <= 21);
}

TEST_CASE("somebody alone has a move at every call") {
    const auto seed = GENERATE(1, 2);
    CHECK(pace_of({.people = 1}, seed).calls_without_a_move == 0);
}

std::set<hive::GameId> leads_in(World& world) {
    std::set<hive::GameId> leads;
    for (auto& station : world.stations) {
        const node::ReadTransaction state{station.node};
        leads.insert(games_for(state, {"Newcomer", hub_address}).front());
    }
    return leads;
}

TEST_CASE_METHOD(Three, "a few people are led to one board, and a crowd to one for each node") {
    int players = 0;
    const auto leads_after = [&](std::string_view moves) {
        for (const auto move : words(moves)) {
            obeyed("Player " + std::to_string(++players), "MOVE 2 " + std::string{move});
        }
        world.exchange();
        return leads_in(world);
    };
    CHECK((leads_after("e4 e5 Nf3 Nc6 Bb5") == std::set<hive::GameId>{{2}}));
    CHECK(leads_after("a6").size() == 2);
    CHECK(leads_after("Ba4 Nf6 O-O").size() == 3);
}

TEST_CASE_METHOD(Three, "a position that has waited a day is free, at every node") {
    obeyed("Ann", "MOVE 1 e4", 1);
    obeyed("Bob", "MOVE 1 e5", 1);
    world.pass(23h);
    CHECK_CONTAINS(refused("Ann", "MOVE 1 Nf3", 1), "From 2026-02-03 00:00 UTC anyone may.");
    world.pass(2h);
    obeyed("Ann", "MOVE 2 e4", 1);
    obeyed("Ann", "MOVE 3 e4", 1);
    CHECK_CONTAINS(refused("Ann", "MOVE 4 e4", 1), "daily limit");
    CHECK(told("Ann", "GAMES", 1).starts_with("Game 1: White to move, open to you."));
    CHECK_CONTAINS(told("Cy", "BOARD 1", 2), "for no daily move");
    CHECK_CONTAINS(obeyed("Ann", "MOVE 1 Nf3", 1), "It cost no daily move.");
    CHECK_CONTAINS(refused("Ann", "MOVE 1 Nc6", 1), "daily limit of 2");
}

TEST_CASE_METHOD(Alone, "a free move leaves the daily ones") {
    obeyed("Bob", "MOVE 1 e4");
    world.pass(25h);
    for (const char* const line : {"MOVE 1 e5", "MOVE 2 e4", "MOVE 3 e4"}) {
        obeyed("Ann", line);
    }
    CHECK_CONTAINS(refused("Ann", "MOVE 4 e4"), "daily limit");
}

TEST_CASE_METHOD(Three, "the arbiter can turn free positions off") {
    world.arbiter().settings.rules.modes[hive::Rules::free_wait_name] = 0;
    obeyed("Ann", "MOVE 1 e4", 1);
    obeyed("Bob", "MOVE 1 e5", 1);
    world.pass(72h);
    CHECK_CONTAINS(refused("Ann", "MOVE 1 Nf3", 1), "somebody else");
}

TEST_CASE_METHOD(Three, "the hive moves for a team that nobody has joined") {
    const std::string side = GENERATE("WHITE", "BLACK");
    obeyed("Ann", "JOIN T1 " + side, 1);
    obeyed("Bob", "JOIN T1 " + side, 2);
    if (side == "WHITE") {
        obeyed("Ann", "VOTE T1 e4", 1);
    }
    world.pass(20h);
    CHECK(game("T1", 2)["plies"] == 0);
    world.pass(20 * 24h);
    const Json moves = game("T1", 2)["moves"];
    REQUIRE(moves.size() == (side == "WHITE" ? 2 : 1));
    CHECK(moves.back()["player_name"] == "ChessHive");
    obeyed("Bob", side == "WHITE" ? "VOTE T1 Nf3" : "VOTE T1 Nc6", 2);
}

TEST_CASE_METHOD(Alone, "the hive moves once for a team that has been silent for a week") {
    obeyed("Ann", "JOIN T1 WHITE");
    obeyed("Bob", "JOIN T1 BLACK");
    obeyed("Ann", "VOTE T1 e4");
    world.pass(7 * 24h);
    CHECK(game("T1")["plies"] == 1);
    world.pass(30 * 24h);
    CHECK(game("T1")["plies"] == 2);
}

}  // namespace
}  // namespace chesshive::sim
