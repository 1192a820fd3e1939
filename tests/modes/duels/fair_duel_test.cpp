// Unplayed games, draws, rematches, more time, blocks and annulled results.
#include "duel_fixtures.hpp"

namespace chesshive::sim {
namespace {

using std::chrono::days;

TEST_CASE_METHOD(DuelOfThree, "a duel has no result until each side has moved") {
    const std::string id = begin();
    SECTION("nobody moves") {
        world.pass(days{3});
    }
    SECTION("Black resigns, or aborts, instead of a first move") {
        play(id, "e4");
        CHECK_CONTAINS(obeyed("Bob", GENERATE("RESIGN ", "ABORT ") + id, bobs), "is aborted");
    }
    SECTION("White's abort crosses Black's first move") {
        play(id, "e4");
        obeyed("Ann", "ABORT " + id, anns);
        obeyed("Bob", "MOVE " + id + " e5", bobs);
    }
    world.pass(20h);
    for (const std::size_t at : {0, 1, 2}) {
        CHECK(duel(id, at).line.final);
        CHECK(game(id, at)["status"] == "abandoned");
        CHECK(api("", "ratings", {}, at).empty());
    }
}

TEST_CASE_METHOD(DuelAlone, "only its players abort a game, and only in time") {
    const std::string id = begin();
    CHECK_CONTAINS(refused("Cy", "ABORT " + id), "nobody else plays");
    play(id, "e4 e5");
    CHECK_CONTAINS(refused("Ann", "ABORT " + id), "can no longer be aborted");
    CHECK_CONTAINS(refused("Ann", "ABORT 1"), "shared game");
}

TEST_CASE_METHOD(DuelAlone, "a club game with no move of the player's costs nothing") {
    obeyed("Ann", GENERATE("CHALLENGE BOT 1 WHITE 5+0", "CHALLENGE BOT 1 BLACK 5+0"));
    SECTION("on time") {
        world.now += 6min;
    }
    SECTION("by resigning") {
        CHECK_CONTAINS(obeyed("Ann", "RESIGN Y1"), "is aborted");
    }
    SECTION("by aborting") {
        obeyed("Ann", "ABORT Y1");
    }
    CHECK(game("Y1")["status"] == "abandoned");
    CHECK(api("Ann", "club")["games"] == 0);
}

TEST_CASE_METHOD(DuelOfThree, "an opponent may be given more time for a move") {
    const std::string id = begin("1 DAY");
    play(id, "e4 e5");
    CHECK_CONTAINS(refused("Ann", "EXTEND " + id, anns), "your own turn");
    CHECK_CONTAINS(obeyed("Bob", "EXTEND " + id, bobs), "given Ann 1 day more");
    CHECK_CONTAINS(obeyed("Bob", "extend 2 days", bobs), "2 days more");
    world.pass(days{3} + 20h);
    CHECK_CONTAINS(join(mail_to("Ann"), " "), "Bob has given you 3 days more");
    CHECK(game(id)["status"] == "active");
    play(id, "d4 d5");
    world.pass(28h);
    CHECK(game(id)["status"] == "timeout");
}

TEST_CASE_METHOD(DuelOfThree, "a conditional move waits while a draw is offered") {
    const std::string id = begin();
    play(id, "e4 e5");
    obeyed("Bob", "IF " + id + " Nf3 THEN Nc6", bobs);
    CHECK_CONTAINS(obeyed("Ann", "DRAW " + id, anns), "with your move");
    play(id, "Nf3");
    CHECK(game(id)["plies"] == 3);
    CHECK_CONTAINS(mail_to("Bob").back(), "Ann offers you a draw");
    SECTION("which its owner accepts") {
        obeyed("Bob", "DRAW " + id, bobs);
        world.exchange();
        CHECK(game(id)["status"] == "draw-agreement");
    }
    SECTION("and is played, as its owner is told, when they decline") {
        CHECK_CONTAINS(obeyed("Bob", "DECLINE " + id, bobs), "conditional move 2...Nc6 is played");
        CHECK(game(id, bobs)["plies"] == 4);
    }
    SECTION("and is played rather than lose on time") {
        world.pass(days{3} + 3h);
        CHECK(game(id)["plies"] == 4);
        CHECK(game(id)["status"] == "active");
    }
}

TEST_CASE_METHOD(DuelOfThree,
                 "a player who moves again after a restore is told which move stands") {
    const std::string id = begin();
    play(id, "e4 e5");
    store::Store backup{":memory:", store::Database::Open::Create};
    world[anns].store.database.copy_to(backup.database);
    play(id, GENERATE("Bc4", "Bc4 Nc6"));
    backup.database.copy_to(world[anns].store.database);
    world.referee.record_restored(world[anns], {});
    obeyed("Ann", "MOVE " + id + " Nf3", anns);
    (void)mail_to("Ann");
    world.pass(days{2});
    const std::string told = join(mail_to("Ann"), " ");
    CHECK(game(id, anns)["moves"][2]["san"] == "Bc4");
    CHECK_CONTAINS(told, "The move that stands is 2. Bc4.");
    CHECK(told.find("move twice") == told.rfind("move twice"));
    CHECK_LACKS(join(mail_to("Bob"), " "), "move twice");
}

TEST_CASE_METHOD(DuelOfThree, "no move can cross the acceptance of a draw") {
    const std::string id = begin();
    play(id, "e4 e5 Bc4 Nc6 Qh5 Nf6");
    obeyed("Ann", "DRAW " + id, anns);
    world.exchange();
    CHECK(game(id, bobs)["duel"]["draw_offered_by"].is_null());
    CHECK_CONTAINS(obeyed("Bob", "DRAW " + id, bobs), "You have offered");
    world.exchange();
    CHECK(game(id, anns)["status"] == "draw-agreement");
}

TEST_CASE_METHOD(DuelAlone,
                 "an offer that waits can be withdrawn, and an early draw is no result") {
    const std::string id = begin();
    obeyed("Ann", "DRAW " + id);
    refused("Bob", "WITHDRAW " + id);
    CHECK_CONTAINS(obeyed("Ann", "WITHDRAW " + id), "will not go out");
    play(id, "e4");
    CHECK(game(id)["duel"]["draw_offered_by"].is_null());
    obeyed("Ann", "DRAW " + id);
    CHECK_CONTAINS(obeyed("Bob", "DRAW " + id), "is aborted");
    CHECK_CONTAINS(told("Cy", "BOARD " + id), "called off before each side had moved");
}

TEST_CASE("a flag against a knight that could mate is a loss") {
    modes::duels::Duel flagged{};
    flagged.line.start = *chess::Position::from_fen("8/8/8/8/3N4/p7/2K5/k7 b - -");
    CHECK(flagged.ending_on_time().winner == chess::Color::White);
}

TEST_CASE_METHOD(DuelOfThree, "a rematch is the same game again, however the requests travel") {
    const std::string id = begin("14 DAYS CASUAL");
    play(id, "f3 e5 g4 Qh4");
    const std::string unrelated = challenge("Bob", "Ann@999:2/2 WHITE 1 DAY", bobs);
    world.exchange();
    CHECK_CONTAINS(obeyed("Ann", "REMATCH " + id, anns), "casual duel, at 14 days");
    CHECK_CONTAINS(obeyed("Bob", "REMATCH " + id, bobs), "You have challenged");
    world.exchange();
    CHECK(game(unrelated)["status"] == "waiting");
    const std::string listed = told("Bob", "DUELS", bobs);
    CHECK_CONTAINS(listed, "Bob - Ann: your move, by 2026-02-16");
    CHECK_LACKS(listed, "14 days a move");
    CHECK_LACKS(join(mail_to("Ann"), " ") + join(mail_to("Bob"), " "), "withdrawn");
}

TEST_CASE_METHOD(DuelOfThree, "somebody who is blocked gets no game") {
    const std::string open = challenge("Ann", "", anns);
    world.exchange();
    const std::string first = challenge("Bob", "Ann@999:2/2", bobs);
    world.exchange();
    CHECK_CONTAINS(obeyed("Ann", "BLOCK bob", anns), "Bob at 999:2/3");
    CHECK_CONTAINS(obeyed("Ann", "BLOCK", anns), "Bob@999:2/3");
    mail_to("Ann");
    const std::string second = challenge("Bob", "Ann@999:2/2", bobs);
    obeyed("Bob", "ACCEPT " + open, bobs);
    world.exchange();
    CHECK(game(first)["status"] == "abandoned");
    CHECK(game(second)["status"] == "abandoned");
    CHECK(game(open)["status"] == "waiting");
    CHECK(mail_to("Ann").empty());

    obeyed("Ann", "BLOCK Cy@999:2/2", anns);
    CHECK_CONTAINS(refused("Cy", "CHALLENGE Ann@999:2/2", anns), "cannot play a duel with Ann");
    CHECK_CONTAINS(refused("Cy", "ACCEPT " + open, anns), "cannot play a duel with Ann");
    CHECK_CONTAINS(refused("Ann", "BLOCK the pawn", anns), "Nobody else of that name");
    obeyed("Ann", "UNBLOCK Cy@999:2/2", anns);
    obeyed("Cy", "ACCEPT " + open, anns);
    CHECK(game(open, anns)["status"] == "active");
}

TEST_CASE_METHOD(DuelOfThree,
                 "an annulled result leaves every later rating as if it had not been") {
    const std::string first = begin();
    play(first, "f3 e5 g4 Qh4");
    world.pass(20h);
    play(begin(), "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7");
    world.pass(20h);
    const auto annul = [&](std::size_t at) {
        return world[at].change([&](node::WriteTransaction& update) {
            const auto found = update.game(hive::GameId::parse(first).value()).value();
            return found.kind->annul(update, found);
        });
    };
    CHECK(!annul(1));
    CHECK(annul(0));
    CHECK(!annul(0));
    world.exchange();
    for (const std::size_t at : {0, 1, 2}) {
        CHECK(game(first, at)["status"] == "abandoned");
        CHECK(api("", "ratings", {}, at).at(0) == Json{{"player_name", "Ann"},
                                                       {"player_node", "999:2/2"},
                                                       {"rating", 1416},
                                                       {"games", 1}});
    }
    CHECK_CONTAINS(mail_to("Bob").back(), "has annulled game");
}

}  // namespace
}  // namespace chesshive::sim
