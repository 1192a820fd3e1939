#include "node_fixtures.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(SmallHive, "a finished game is announced, and replaced alike on every node") {
    std::string subjects;
    world.hub.reader = [&](const ftn::Message& message) { subjects += message.subject + '\n'; };
    play(birch, 2, "f3 e5 g4 Qh4");
    world.exchange();
    CHECK_CONTAINS(subjects,
                   "[ChessHive] Game #2 Move 2: Qh4# (Node 999:1/2)\n"
                   "[ChessHive] Game #2 Completed - Checkmate! (Node 999:1/2)\n"
                   "[ChessHive] New Game #6 Started (Node 999:1/2)\n");
    for (auto& station : world.stations) {
        CHECK(active(station) == "1 3 4 5 6");
    }
    CHECK(world.play(cedar, {2}, "a3", "Ann").error().reason == hive::refusal::game_over);
    CHECK(world.play(cedar, {7}, "a3", "Ann").error().reason == hive::refusal::no_such_game);
}

TEST_CASE_METHOD(SmallHive, "the daily limit resets at midnight in the node's zone") {
    birch.settings.timezone = "America/New_York";
    CHECK(world.play(birch, {1}, "e4", "Ann Lee"));
    CHECK(world.play(birch, {2}, "e4", "ann  LEE"));
    world.pass(4h);
    CHECK(world.play(birch, {3}, "e4", "AnnLee").error().reason == hive::refusal::daily_limit);
    world.pass(1h);
    CHECK(world.play(birch, {3}, "e4", "Ann Lee"));
}

TEST_CASE_METHOD(SmallHive, "the loser of a race is told who won, and gets the move back") {
    const std::string rival = GENERATE("d4", "e4");
    REQUIRE(world.play(birch, {1}, "e4", "Ann"));
    REQUIRE(world.play(cedar, {1}, rival, "Bob"));
    REQUIRE(world.play(cedar, {2}, "e4", "Bob"));
    world.exchange();
    CHECK(moves(cedar, 1) == "e4");
    REQUIRE(world.hub.netmail.size() == 1);
    CHECK(world.hub.netmail[0].to == "Bob");
    CHECK_CONTAINS(tidy(world.hub.netmail[0].text),
                   rival == "d4" ? "Ann at 999:2/2 played 1. e4 earlier" : "gets the credit");
    CHECK(world.play(cedar, {3}, "e4", "Bob"));
}

TEST_CASE_METHOD(SmallHive, "a player is told again when a displaced move returns") {
    play(birch, 1, "d4");
    play(cedar, 1, "e4");
    alder.can_receive = false;
    world.exchange();
    REQUIRE(moves(cedar, 1) == "d4");
    REQUIRE(alder.change(
        [&](node::WriteTransaction& update) { return expel(update, birch.address()); }));
    world.exchange();
    CHECK(moves(cedar, 1) == "e4");
    CHECK_CONTAINS(world.hub.netmail.back().text + world.hub.netmail.rbegin()[1].text,
                   "stands after all");
}

TEST_CASE_METHOD(SmallHive, "settled play is sealed, and an idle game is abandoned after a week") {
    play(birch, 1, "e4 e5");
    world.pass(24h);
    CHECK(summary(cedar, 1).sealed_plies == 2);
    world.pass(5 * 24h);
    CHECK(!summary(cedar, 1).end);
    world.pass(3 * 24h);
    CHECK(summary(cedar, 1).status() == chess::Status::Abandoned);
    CHECK(active(cedar) == "2 3 4 5 6");
}

TEST_CASE_METHOD(SmallHive, "boards grow with the players, and shrink without cutting off a game") {
    for (int game = 1; game <= 4; ++game) {
        play(birch, game, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4");
    }
    world.pass(24h);
    CHECK(active(cedar) == "1 2 3 4 5 6 7");

    play(alder, 7, "e4");
    alder.settings.rules.numbers = {{"min_active_games", 2}, {"max_active_games", 2}};
    world.exchange();
    CHECK(node::ReadTransaction{cedar.node}.charter()->boards == 2);
    CHECK(moves(cedar, 7) == "e4");
}

TEST_CASE_METHOD(SmallHive, "an arbiter that hears nobody seals nothing, and names the silent") {
    alder.can_receive = false;
    play(alder, 1, "e4");
    world.pass(9 * 24h);
    CHECK(summary(alder, 1).sealed_plies == 0);
    CHECK_CONTAINS(alder.log.warnings, "no member answers: 999:1/2, 999:1/3");
}

TEST_CASE_METHOD(SmallHive, "no sync is sent while the last one waits in the outbox") {
    birch.can_send = false;
    world.pass(5 * 24h);
    CHECK(birch.mailbox.outbox.size() == 1);
}

TEST_CASE_METHOD(SmallHive, "plain moves count once their node is a member without a key") {
    constexpr Address old_software{999, 5, 5};
    const std::string plain = R"({
      "type": "move", "game_id": 3, "move_number": 1, "color": "white",
      "player_name": "Alice", "player_node": "1:1/1", "move_notation": "e4",
      "board_fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1",
      "is_check": false, "timestamp": "2026-02-02T00:00:00Z"
    })";
    receive(alder, plain, birch.address());
    receive(alder, plain, old_software);
    CHECK(moves(alder, 3).empty());

    REQUIRE(alder.change(
        [&](node::WriteTransaction& update) { return admit_unsigned(update, old_software); }));
    CHECK(moves(alder, 3) == "e4");
    world.exchange();
    CHECK(moves(cedar, 3).empty());
    world.pass(24h);
    CHECK(cedar.store.games.plies({3}).at(0).byline.node == old_software);
}

}  // namespace
}  // namespace chesshive::sim
