// Games against bots, at a node among others.
#include "../modes_fixtures.hpp"
#include "node/games/entries.hpp"
#include "site/publish.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

struct AtTheClub : Alone {
    static hive::Player writer(std::string_view name) {
        return node::make_player(name, {999, 2, 1});
    }

    void win(const std::string& name, const std::string& id) {
        for (const auto move : words("e4 Bc4 Qh5 Qxf7")) {
            obeyed(name, "MOVE " + id + ' ' + std::string{move});
        }
    }
};

TEST_CASE_METHOD(AtTheClub, "each move brings the bot's answer, for no daily move and no event") {
    const auto events = world[0].store.events.last();
    CHECK_CONTAINS(obeyed("Ann", "CHALLENGE BOT 1"),
                   "Game Y1 has begun: a rated game against level 1");
    CHECK(obeyed("Ann", "MOVE Y1 e4") == "You played 1. e4 in game Y1. Bot L1 answers 1...a5.");
    CHECK_CONTAINS(told("Ann", "GAMES"), "Game Y1: Ann - Bot L1. White to move");
    CHECK(told("Bob", "GAMES").find("Y1") == std::string::npos);
    for (const auto move : words("Bc4 Qh5")) {
        obeyed("Ann", "MOVE Y1 " + std::string{move});
    }
    CHECK_CONTAINS(told("Ann", "MOVE Y1 Qxf7"), "Rating 1401 (+1)");
    const Json shown = game("Y1");
    CHECK(shown["status"] == "checkmate");
    CHECK(shown["white"]["player_name"] == "Ann");
    CHECK(shown["black"]["player_name"] == "Bot L1");
    CHECK_CONTAINS(told("Bob", "PGN Y1"), "[White \"Ann\"] [Black \"Bot L1\"]");
    CHECK(allowance(node::ReadTransaction{world[0].node}, writer("Ann")).used == 0);
    CHECK(world[0].store.events.last() == events);
    CHECK(world[0].store.mail.queued() == 0);
}

TEST_CASE_METHOD(AtTheClub, "a challenge is read as people write it, and a bot with White opens") {
    CHECK_CONTAINS(obeyed("Ann", "challenge bot level 2 as black, casual"),
                   "a casual game against level 2, with you as Black. Bot L2 opens 1. Na3.");
    for (const std::string line :
         {"CHALLENGE BOT", "CHALLENGE BOT 11", "CHALLENGE BOT 2 3", "CHALLENGE BOT 2 0+0"}) {
        CHECK_CONTAINS(refused("Ann", line), "a level from 1 to 10");
    }
    CHECK(api("Ann", "challenge", {{"bot", "1"}, {"casual", "maybe"}})["error"] ==
          "casual must be true or false.");
}

TEST_CASE_METHOD(AtTheClub, "nobody else has a part in a club game, and it has no talk") {
    obeyed("Ann", "CHALLENGE BOT 1 CASUAL");
    obeyed("Ann", "MOVE Y1 e4");
    for (const std::string line : {"MOVE Y1 d4", "RESIGN Y1", "DRAW Y1", "UNDO Y1"}) {
        CHECK_CONTAINS(refused("Bob", line), "somebody else's");
    }
    for (const std::string line :
         {"SAY Y1 Hello", "SUGGEST Y1 d4", "PREDICT Y1 WHITE", "BET Y1 WHITE 1"}) {
        CHECK_CONTAINS(refused("Ann", line), "stays at this node");
    }
    CHECK_CONTAINS(refused("Ann", "DRAW Y1"), "too early for a draw");
    obeyed("Ann", "UNDO Y1");
    CHECK(game("Y1")["plies"] == 0);
    CHECK_CONTAINS(refused("Ann", "UNDO Y1"), "not moved");
    CHECK_CONTAINS(refused("Ann", "UNDO 1"), "Only in a casual game");
}

TEST_CASE_METHOD(AtTheClub, "another node's comment on a game of the same name publishes nothing") {
    obeyed("Ann", "CHALLENGE BOT 1");
    world[0].change([](node::WriteTransaction& update) {
        post_entry(update,
                   {"chat", "comment", "Y1", hive::Player{"Eve", {999, 9, 9}}, 0, "", "Hello"});
        return Done{};
    });
    const test::Scratch scratch;
    site::publish(world[0].node, templates, {scratch / "site", scratch / "bulletins"});
    CHECK(!exists(scratch / "site/games/Y1.html"));
    CHECK(!game("Y1").contains("comments"));
}

TEST_CASE_METHOD(AtTheClub,
                 "ratings follow rated results alone, and leaving a rated game loses it") {
    obeyed("Ann", "CHALLENGE BOT 1 CASUAL");
    win("Ann", "Y1");
    obeyed("Ann", "CHALLENGE BOT 9");
    obeyed("Ann", "CHALLENGE BOT 3");
    CHECK(game("Y2")["status"] == "abandoned");
    obeyed("Ann", "MOVE Y3 e4");
    CHECK_CONTAINS(refused("Ann", "UNDO Y3"), "Only in a casual game");
    CHECK_CONTAINS(obeyed("Ann", "CHALLENGE BOT 1"), "left your rated game Y3, which is a loss");
    win("Ann", "Y4");
    obeyed("Bob", "CHALLENGE BOT 10");
    obeyed("Bob", "MOVE Y5 e4");
    obeyed("Bob", "RESIGN Y5");
    world[0].change([](node::WriteTransaction& update) {
        update.rebuild();
        return Done{};
    });
    CHECK_CONTAINS(told("Ann", "CLUB"), "Club rating: 1385. Rated games: 2 (1W 0D 1L)");
    const Json ratings = api("Cy", "ratings", {{"club", "true"}});
    REQUIRE(ratings.size() == 2);
    CHECK(ratings[0]["player_name"] == "Bob");
    CHECK(ratings[0]["rating"] == 1399);
}

TEST_CASE_METHOD(AtTheClub,
                 "the node keeps the clock, and an untimed game cannot be left for good") {
    obeyed("Ann", "CHALLENGE BOT 1 3+2");
    world.now += 50s;
    obeyed("Ann", "MOVE Y1 e4");
    const int left = game("Y1")["club"]["clock"]["white"];
    CHECK(std::abs(left - 132) <= 1);
    world.now += Duration{left};
    CHECK(game("Y1")["status"] == "active");
    world.now += 1s;
    CHECK(game("Y1")["status"] == "timeout");
    CHECK(game("Y1")["winner"] == "black");
    CHECK_CONTAINS(refused("Ann", "MOVE Y1 d4"), "is over");

    obeyed("Ann", "CHALLENGE BOT 1");
    obeyed("Ann", "MOVE Y2 e4");
    world.pass(29 * 24h);
    CHECK(game("Y2")["status"] == "active");
    CHECK_CONTAINS(tidy(world.hub.netmail.at(0).text), "Move within three days");
    world.pass(2 * 24h);
    CHECK_CONTAINS(told("Ann", "CLUB"), "0W 0D 2L");
}

TEST_CASE_METHOD(AtTheClub, "two names that are joined have one rating") {
    obeyed("Ann", "CHALLENGE BOT 1");
    win("Ann", "Y1");
    obeyed("Queenie", "CHALLENGE BOT 1");
    REQUIRE(world[0].change([](node::WriteTransaction& update) {
        return join_names(update, writer("Ann"), writer("Queenie"));
    }));
    win("Ann", "Y2");
    CHECK(api("Cy", "ratings", {{"club", "true"}}).size() == 1);
    CHECK_CONTAINS(told("Queenie", "CLUB"), "Club rating: 1402");
}

TEST_CASE_METHOD(AtTheClub, "the club is each sysop's to turn off, and needs no other mode") {
    world[0].settings.rules.modes["draws"] = 0;
    world.pass(7h);
    CHECK(!node::ReadTransaction{world[0].node}.rules().modes.contains("club"));
    obeyed("Ann", "CHALLENGE BOT 1");
    CHECK_CONTAINS(refused("Ann", "RESIGN 1"), "turned RESIGN off");
    obeyed("Ann", "RESIGN Y1");
    world[0].settings.rules.modes["club"] = 0;
    CHECK_CONTAINS(refused("Ann", "CHALLENGE BOT 1"), "The sysop has turned CLUB off");
}

TEST_CASE_METHOD(AtTheClub, "a bot does not think within a transaction") {
    obeyed("Ann", "CHALLENGE BOT 4");
    node::WriteTransaction update{world[0].node};
    CHECK_THROWS_AS(node::play_move(update, {writer("Ann")}, {hive::GameId{1, 'Y'}, "e4"}),
                    node::DeferredWork);
}

}  // namespace
}  // namespace chesshive::sim
