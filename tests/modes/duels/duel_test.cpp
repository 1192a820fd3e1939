// Duels as their players meet them.
#include "commands/own_verbs.hpp"
#include "duel_fixtures.hpp"
#include "node/players/people.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(DuelAlone, "two people on one node play a rated duel with no run") {
    const std::string id = challenge("Ann", "Bob as white, 5 days");
    CHECK(game(id)["status"] == "waiting");
    CHECK_CONTAINS(refused("Ann", "MOVE " + id + " e4"), "has not begun");
    CHECK_CONTAINS(refused("Ann", "ACCEPT " + id), "against yourself");
    CHECK_CONTAINS(refused("Cy", "ACCEPT " + id), "is an invitation to somebody else");
    CHECK(api("Bob", "accept", {{"game_id", id.substr(0, 9)}})["success"] == true);
    CHECK_CONTAINS(refused("Cy", "MOVE " + id + " e4"), "between Ann and Bob");
    obeyed("Ann", "MOVE " + id + " f3");
    CHECK_CONTAINS(refused("Ann", "MOVE " + id + " e5"), "turn of Bob");
    api("Bob", "move", {{"game_id", id}, {"move_notation", "e5"}});
    obeyed("Ann", "MOVE " + id + " g4");
    CHECK(api("Bob", "player-stats")["moves_today"] == 0);
    api("Bob", "move", {{"game_id", id}, {"move_notation", "Qh4"}});

    CHECK(game(id)["winner"] == "black");
    CHECK(game(id)["duel"]["ratings"]["black"] == Json{{"rating", 1416}, {"change", 16}});
    CHECK(api("", "ratings").at(1)["rating"] == 1384);
    CHECK_CONTAINS(told("Cy", "PGN " + id), "[White \"Ann\"] [Black \"Bob\"]");
}

TEST_CASE("a duel's id may be shortened, but not to a word or a move") {
    using hive::GameId;
    const auto whole = GameId::parse("D7d8b00c0ffee1").value();
    CHECK(whole.text() == "D7d8b00c0ffee1");
    CHECK(GameId::parse("d7D8B0")->text() == whole.brief());
    const auto meant = hive::GameRange::meant_by(GameId::parse(whole.brief()).value());
    CHECK((meant.first <= whole && whole <= meant.last));
    for (const char* const text : {"d7d8b", "decade", "D123", "D7d8b00c0ffee12", "D-1234"}) {
        CHECK(!GameId::parse(text));
    }
}

TEST_CASE_METHOD(DuelAlone, "a challenge is read as people write it") {
    const auto terms = [&](const std::string& text) {
        const auto found = duel(challenge("Ann", text), 0).challenge.value();
        return (found.whom() ? found.whom()->key() : "anyone") + ' ' + found.terms.text();
    };
    CHECK(terms("") == "anyone 72 rated");
    CHECK(terms("anyone casual 1 day") == "anyone 24 casual");
    CHECK(terms("Bob White as black") == "999:1/1 bobwhite 72 rated");
    CHECK(terms("Bob Smith at 999:1/1, 14 days") == "999:1/1 bobsmith 336 rated");
    for (const std::string text : {"Bob 15 days", "Bob@", "accepted!", "bot"}) {
        CHECK_CONTAINS(refused("Ann", "CHALLENGE " + text), "did not understand");
    }
    CHECK_CONTAINS(refused("Ann", "CHALLENGE ann@999:2/1"), "against yourself");
    for (int count = 4; count < 10; ++count) {
        challenge("Ann", "");
    }
    CHECK_CONTAINS(refused("Ann", "CHALLENGE"), "10 duels and challenges");
}

TEST_CASE_METHOD(DuelOfThree, "of two who accept at once one plays, and the other is told") {
    const std::string id = challenge("Ann", "BLACK", 1);
    world.exchange();
    CHECK_CONTAINS(told("Cy", "DUELS"), id + " anyone - Ann: yours to accept");
    CHECK_CONTAINS(obeyed("Bob", "ACCEPT " + id, 2), "It begins when");
    obeyed("Cy", "ACCEPT " + id, 0);
    world.exchange();
    const bool is_bobs = game(id)["white"]["player_name"] == "Bob";
    CHECK(game(id, 1) == game(id, 2));
    CHECK_CONTAINS(mail_to(is_bobs ? "Bob" : "Cy").at(0), "has begun");
    CHECK_CONTAINS(mail_to(is_bobs ? "Cy" : "Bob").at(0), "came too late");
    CHECK_CONTAINS(inbox(is_bobs ? "Cy" : "Bob", "news", is_bobs ? 0 : 2), "came too late");
}

TEST_CASE_METHOD(DuelOfThree, "a challenge is declined, withdrawn, or lapses") {
    const std::string declined = challenge("Ann", "Bob@999:1/3", 1);
    const std::string withdrawn = challenge("Ann", "", 1);
    const std::string lapsed = challenge("Ann", "", 1);
    world.exchange();
    CHECK(api("Bob", "duels", {}, 2)["duels"].at(0)["duel"]["own"]["may_decline"] == true);
    CHECK(api("Bob", "decline", {{"game_id", ""}}, 2)["success"] == true);
    CHECK_CONTAINS(refused("Cy", "WITHDRAW " + withdrawn, 1), "not your challenge");
    obeyed("Ann", "WITHDRAW " + withdrawn, 1);
    world.exchange();
    CHECK_CONTAINS(mail_to("Ann").at(0), "is declined");
    CHECK_CONTAINS(refused("Cy", "ACCEPT " + withdrawn), "no open challenge");
    world.pass(std::chrono::days{8});
    CHECK_CONTAINS(mail_to("Ann").at(0), "has lapsed");
    for (const auto& id : {declined, withdrawn, lapsed}) {
        CHECK(game(id)["status"] == "abandoned");
    }
    CHECK(api("", "ratings").empty());
}

TEST_CASE_METHOD(DuelOfThree, "each move is one mail, and a conditional move answers at once") {
    const std::string id = begin();
    play(id, "e4");
    mail_to("Ann");
    CHECK_CONTAINS(mail_to("Bob").back(), "Ann played 1. e4");
    CHECK_CONTAINS(refused("Ann", "IF " + id + " e5 THEN Nf3 Nc6", 1), "needs your answer");
    CHECK_CONTAINS(refused("Ann", "IF " + id + " e5 THEN Ke3", 1), "illegal");
    CHECK_CONTAINS(refused("Bob", "IF " + id + " e5 THEN Nf3", 2), "Play it first");
    obeyed("Ann", "IF " + id + " e5 THEN Bc4", 1);
    obeyed("Ann", "IF " + id + " 1...c5 2. c3", 1);
    const auto events = world[1].store.events.last();
    CHECK_CONTAINS(obeyed("Ann", "IF e5 THEN Nf3, IF Nc6 THEN Bb5", 1),
                   "for you: 1...c5 2. c3; 1...e5 2. Nf3 Nc6 3. Bb5.");
    CHECK(world[1].store.events.last() == events);
    CHECK(told("Bob", "BOARD " + id, 1).find("You have left") == std::string::npos);

    play(id, "e5 d6");
    CHECK(game(id)["plies"] == 4);
    const auto mail = mail_to("Ann");
    REQUIRE(mail.size() == 2);
    CHECK_CONTAINS(mail[0], "Your conditional move answered 2. Nf3");
    CHECK_CONTAINS(mail[1], "Bob played 2...d6");
    CHECK(world[1].store.database.first<int>("SELECT count(*) FROM duel_conditions") == 0);
}

TEST_CASE_METHOD(DuelOfThree, "a draw takes an offer that stands, and a rematch swaps colours") {
    const std::string id = begin("CASUAL");
    obeyed("Ann", "DRAW " + id, 1);
    play(id, "e4 e5");
    CHECK_CONTAINS(obeyed("Bob", "DRAW " + id, 2), "You have offered");
    world.exchange();
    CHECK_CONTAINS(mail_to("Ann").back(), "Bob offers you a draw");
    CHECK_CONTAINS(obeyed("Ann", "DRAW " + id, 1), "accepted the draw");
    world.pass(20h);
    CHECK(game(id)["status"] == "draw-agreement");
    CHECK(api("", "ratings").empty());

    const std::string asked = obeyed("Bob", "REMATCH " + id, 2);
    CHECK(obeyed("Bob", "REMATCH " + id, 2) == asked);
    world.exchange();
    CHECK_CONTAINS(obeyed("Ann", "REMATCH " + id, 1), "You have accepted");
    world.exchange();
    CHECK_CONTAINS(told("Bob", "DUELS", 2), "Bob - Ann: your move");
}

TEST_CASE_METHOD(DuelOfThree, "a clock runs from when its node has the position, with a reminder") {
    const std::string id = begin();
    play(id, "d4 d5");
    world[2].can_receive = false;
    obeyed("Ann", "MOVE " + id + " e4", 1);
    world.pass(std::chrono::days{5});
    world[2].can_receive = true;
    world.pass(40h);
    mail_to("Bob");
    CHECK_CONTAINS(obeyed("Bob", "VACATION 2 days", 2), "left: 28");
    CHECK_CONTAINS(refused("Bob", "VACATION 31", 2), "30 in a year");
    world.pass(48h + 24h);
    CHECK(game(id)["status"] == "active");
    CHECK_CONTAINS(mail_to("Bob").at(0), "Your time is running out");
    world.pass(36h);
    CHECK(game(id)["status"] == "timeout");
    CHECK(api("", "ratings").at(0)["player_name"] == "Ann");
}

TEST_CASE_METHOD(DuelOfThree,
                 "suggestions are kept from the players and the public until the end") {
    const std::string id = begin();
    obeyed("Cy", "SUGGEST " + id + " d4", 1);
    CHECK_CONTAINS(told("Di", "CHAT " + id, 1), "d4");
    for (const std::string verb : {"CHAT ", "BOARD ", "PGN "}) {
        CHECK(told("Ann", verb + id, 1).find("Cy") == std::string::npos);
    }
    CHECK(!game(id, 1).contains("comments"));
    CHECK(api("", "chat", {{"game_id", id}}, 1)["comments"].empty());
    obeyed("Ann", "RESIGN " + id, 1);
    CHECK_CONTAINS(told("Ann", "CHAT " + id, 1), "Cy");
}

TEST_CASE_METHOD(DuelAlone, "somebody who wants no mail gets none under a name joined later") {
    const bool is_quiet = GENERATE(true, false);
    const auto verbs = commands::subscription_verbs();
    const auto wish = commands::verb_of(verbs, "NOTIFY")->read({is_quiet ? "OFF" : "ON"}).value();
    REQUIRE(world[0].change([&](node::WriteTransaction& update) {
        const hive::Player queenie{"Queenie", {999, 2, 1}};
        REQUIRE(commands::carry_out(update, {queenie}, wish));
        return join_names(update, {"Ann", {999, 2, 1}}, queenie);
    }));
    begin();
    world.pass(7h);
    CHECK((mail_to("Ann").size() + mail_to("Queenie").size() == 0) == is_quiet);
}

}  // namespace
}  // namespace chesshive::sim
