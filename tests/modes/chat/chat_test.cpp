#include "../modes_fixtures.hpp"
#include "engine/pgn.hpp"
#include "modes/chat/comments.hpp"
#include "modes/chat/hiding.hpp"
#include "tosser/compose.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(Three, "comments reach every node, at their moves, and stay text in the PGN") {
    obeyed("Ann", "MOVE 1 e4");
    obeyed("Bob", "MOVE 1 e5");
    obeyed("Ann", "SAY 1 1. Best by test} 1-0 {");
    obeyed("Bob", "SAY 1 1.5 pawns up, I feel");
    obeyed("Cy", "SUGGEST 1 2. f4, be brave");
    obeyed("Cy", "PREDICT 1 0-1");
    obeyed("Cy", "predict 1 draw");
    world.pass(3h);
    const Json comments = game("1", 2)["comments"];
    CHECK(comments.at(0)["follows"] == "1. e4");
    CHECK(comments.at(1)["text"] == "1.5 pawns up, I feel");
    CHECK(comments.at(2)["suggests"] == "2. f4");
    CHECK(game("1", 2)["predictions"] == Json{{"white", 0}, {"draw", 1}, {"black", 0}});

    const std::string pgn = world.command(world[2], "Di", "PGN 1").text;
    const auto read = chess::PgnReader{pgn}.next().value();
    REQUIRE(read);
    REQUIRE(read->moves.size() == 2);
    CHECK_CONTAINS(tidy(read->moves[0].comment), "Ann: Best by test");
    CHECK_CONTAINS(tidy(read->moves[1].comment), "Cy suggests 2. f4: be brave");
}

TEST_CASE_METHOD(Alone, "chat has its limits") {
    CHECK_CONTAINS(refused("Ann", "SAY 1 " + std::string(201, 'x')), "the limit is 200");
    CHECK_CONTAINS(refused("Ann", "SUGGEST 1 e5"), "illegal");
    CHECK_CONTAINS(refused("Ann", "SAY 99 Hello"), "no game 99");
    std::string longest;
    for (int count = 0; count < 200; ++count) {
        longest += "😀";
    }
    for (int count = 0; count < 10; ++count) {
        obeyed("Ann", "SAY 1 " + longest);
    }
    CHECK_CONTAINS(refused("ANN", "PREDICT 2 WHITE"), "10 times today");
    world.pass(24h);
    obeyed("Ann", "SAY 1 Again");
    CHECK(game("1")["comments"].at(0)["text"] == longest);
}

TEST_CASE_METHOD(Three, "a sysop hides a comment or a player at their own node alone") {
    obeyed("Ann", "SAY 1 Rude");
    obeyed("Bob", "SAY 1 Kind");
    world.pass(3h);
    const commands::Call target =
        GENERATE(true, false)
            ? commands::Call{.operands = {game("1")["comments"][0]["id"]}}
            : commands::Call{.operands = {"999:2/1"}, .options = {{"player", {"ann"}}}};
    const auto use = [&](std::string_view name) {
        const auto tools = modes::hiding_tools();
        const auto tool = std::ranges::find(tools, name, &commands::Tool::name);
        return world[1].change(
            [&](node::WriteTransaction& update) { return tool->use(update, target); });
    };
    CHECK_CONTAINS(use("hide"), "Hidden at this node");
    CHECK(game("1", 1)["comments"].size() == 1);
    CHECK(told("Cy", "PGN 1", 1).find("Rude") == std::string::npos);
    CHECK(game("1", 2)["comments"].size() == 2);
    CHECK_CONTAINS(use("unhide"), "shown again");
    CHECK(game("1", 1)["comments"].size() == 2);
}

TEST_CASE_METHOD(Alone, "a prediction counts however many comments follow it") {
    obeyed("Ann", "PREDICT 1 BLACK");
    for (int count = 0; count < 200; ++count) {
        obeyed("Talker " + std::to_string(count / 10), "SAY 1 Well");
    }
    CHECK(game("1")["comments"].size() == 200);
    CHECK(game("1")["predictions"]["black"] == 1);
}

TEST_CASE_METHOD(Alone, "a hidden player is off the roster, and still has their team") {
    obeyed("Ann", "JOIN T1 WHITE");
    obeyed("Bob", "JOIN T1 WHITE");
    world[0].change([&](node::WriteTransaction& update) {
        return modes::hiding_tools().front().use(
            update, {.operands = {"999:2/1"}, .options = {{"player", {"ann"}}}});
    });
    REQUIRE(game("T1")["teams"]["white"].size() == 1);
    CHECK(game("T1")["teams"]["white"][0]["player_name"] == "Bob");
    obeyed("Ann", "VOTE T1 e4");
}

TEST_CASE_METHOD(Alone, "a comment that an editor has wrapped is whole, and holds no command") {
    const std::string text =
        "SAY 1 I would play e4 here, MOVE 1 d4 being dull, since it opens the lines\n"
        "for both the queen and the \"bishop\"\nVOTE V1 c4\n\nBye";
    world.hub.hold(
        world.arbiter(),
        ftn::compose_netmail({{999, 2, 1}, "Ann", "Chess", text, world.now, 1},
                             {"ChessHive", world.arbiter().address(), ftn::Charset::cp437()}));
    world.exchange();
    CHECK(game("1")["plies"] == 0);
    CHECK(game("1")["comments"].at(0)["text"].get<std::string>().ends_with(
        "the lines for both the queen and the \"bishop\""));
    CHECK(game("V1")["ballot"]["total"] == 1);
}

TEST_CASE_METHOD(Alone, "a hidden prediction gives way to the one before it") {
    const auto hide = [&](const commands::Call& target) {
        world[0].change([&](node::WriteTransaction& update) {
            return modes::hiding_tools().front().use(update, target);
        });
    };
    obeyed("Ann", "PREDICT 1 BLACK");
    obeyed("Ann", "PREDICT 1 WHITE");
    obeyed("Bob", "PREDICT 1 WHITE");
    CHECK(game("1")["predictions"] == Json{{"white", 2}, {"draw", 0}, {"black", 0}});
    hide({.operands = {game("1")["comments"][1]["id"]}});
    CHECK(game("1")["predictions"] == Json{{"white", 1}, {"draw", 0}, {"black", 1}});
    hide({.operands = {"999:2/1"}, .options = {{"player", {"ann"}}}});
    CHECK(game("1")["predictions"] == Json{{"white", 1}, {"draw", 0}, {"black", 0}});
    hide({.operands = {"999:2/1"}, .options = {{"player", {"bob"}}}});
    CHECK(!game("1").contains("predictions"));
}

}  // namespace
}  // namespace chesshive::sim
