#include "../modes_fixtures.hpp"

namespace chesshive::sim {
namespace {

// White has been Ann, Cy and Ed, and Black Bob and Di.
struct Middlegame : Three {
    Middlegame() {
        const auto names = words("Ann Bob Cy Di Ed");
        const auto moves = words("e4 e5 Nf3 Nc6 Bb5");
        for (std::size_t ply = 0; ply < moves.size(); ++ply) {
            REQUIRE(world.play(world[1], {1}, moves[ply], names[ply]));
        }
    }

    std::string status_later() {
        world.pass(20h);
        CHECK(game("1", 0) == game("1", 2));
        return game("1", 2)["status"];
    }
};

TEST_CASE_METHOD(Middlegame, "a draw needs a majority of each side") {
    for (const auto name : words("Ann Cy Ed Bob Bob")) {
        obeyed(name, "DRAW 1", 1);
    }
    CHECK(status_later() == "active");
    CHECK_CONTAINS(told("Di", "BOARD 1", 2), "1 of the 2 needed from black");
    obeyed("Di", "DRAW 1", 1);
    CHECK_CONTAINS(refused("Zoe", "MOVE 1 a6", 1), "have agreed to end it");
    CHECK(status_later() == "draw-agreement");
    CHECK(node::ReadTransaction{world[2].node}.active().size() == 5);
    CHECK_CONTAINS(refused("Ann", "DRAW 1", 1), "is over");
}

TEST_CASE_METHOD(Middlegame, "a side resigns by its own majority, and a wish can be taken back") {
    CHECK_CONTAINS(refused("Zoe", "RESIGN 1", 1), "Only those who played");
    CHECK_CONTAINS(refused("Bob", "RESIGN 1 WHITE", 1), "not played for that side");
    obeyed("Ann", "RESIGN 1", 1);
    obeyed("Ann", "WITHDRAW 1", 1);
    obeyed("Cy", "RESIGN 1", 1);
    obeyed("Bob", "RESIGN 1", 1);
    CHECK(status_later() == "active");
    obeyed("Ed", "resign 1 white", 1);
    CHECK(status_later() == "resignation");
    CHECK(game("1")["winner"] == "black");
}

TEST_CASE_METHOD(Alone, "one player cannot end a game, even one who is both sides") {
    obeyed("Ann", "MOVE 1 e4");
    obeyed("Ann", "MOVE 1 e5");
    CHECK_CONTAINS(refused("Ann", "RESIGN 1"), "say which");
    obeyed("Ann", "RESIGN 1 BLACK");
    obeyed("Ann", "DRAW 1");
    world.pass(20h);
    CHECK(game("1")["status"] == "active");
}

TEST_CASE_METHOD(Middlegame, "a wish lapses as the game goes on") {
    obeyed("Ann", "DRAW 1", 1);
    REQUIRE(game("1", 1).contains("proposals"));
    int ply = 0;
    for (const auto move :
         words("a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 Nc6 d5")) {
        REQUIRE(
            world.play(world[1], {1}, move, ++ply == 20 ? "Ann" : "Player " + std::to_string(ply)));
    }
    CHECK(!game("1", 1).contains("proposals"));
}

}  // namespace
}  // namespace chesshive::sim
