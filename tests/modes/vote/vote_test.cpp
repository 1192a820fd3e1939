#include "../modes_fixtures.hpp"
#include "node/games/entries.hpp"
#include "node/mail/post.hpp"

namespace chesshive::sim {
namespace {

std::string tally_of(const Json& game) {
    std::vector<std::string> counts;
    for (const auto& each : game.at("ballot").at("tally")) {
        counts.push_back(each["san"].get<std::string>() + ":" + each["votes"].dump());
    }
    return join(counts, " ");
}

TEST_CASE_METHOD(Three, "votes from every node are counted, and the arbiter seals the winner") {
    obeyed("Ann", "VOTE V1 e4", 1);
    obeyed("Bob", "vote v1 1. d4", 2);
    obeyed("Cy", "VOTE d2-d4");
    obeyed("Di", "MOVE V1 c4", 1);
    obeyed("Di", "VOTE V1 Nf3", 1);
    world.pass(23h);
    for (const std::size_t at : {0, 1, 2}) {
        CHECK(tally_of(game("V1", at)) == "d4:2 e4:1 Nf3:1");
    }
    world.pass(15h);
    for (const std::size_t at : {0, 1, 2}) {
        CHECK(game("V1", at)["moves"].size() == 1);
        CHECK(game("V1", at)["moves"][0]["san"] == "d4");
        CHECK(game("V1", at)["moves"][0]["player_name"] == "Bob");
        CHECK_EMPTY(tally_of(game("V1", at)));
    }
}

TEST_CASE_METHOD(Alone, "a tie goes to the move proposed first, and no votes close nothing") {
    world.arbiter().settings.rules.modes["vote_window_hours"] = 1;
    world.pass(72h);
    CHECK(game("V1")["plies"] == 0);
    obeyed("Ann", "VOTE V1 h3");
    obeyed("Bob", "VOTE V1 a3");
    world.now += 59min;
    world.arbiter().store.slots.set(store::slot::sync_due, true);
    world.exchange();
    CHECK(game("V1")["plies"] == 0);
    world.now += 2min;
    world.arbiter().store.slots.set(store::slot::sync_due, true);
    world.exchange();
    CHECK(game("V1")["moves"].at(0)["san"] == "h3");
}

TEST_CASE_METHOD(Alone, "a vote game ends by the rules, and the next takes its place") {
    for (const auto move : words("f3 e5 g4 Qh4")) {
        obeyed("Ann", "VOTE V1 " + std::string{move});
        world.pass(31h);
    }
    CHECK(game("V1")["status"] == "checkmate");
    CHECK_CONTAINS(refused("Ann", "VOTE V1 e4"), "Game V1 is over");
    CHECK(obeyed("Ann", "VOTE e4") == "You voted for 1. e4 in game V2.");
}

TEST_CASE_METHOD(Alone, "a vote that cannot count is refused, with the reason") {
    CHECK_CONTAINS(refused("Ann", "VOTE V1 e5"), "illegal");
    CHECK_CONTAINS(refused("Ann", "VOTE V1 2. e4"), "not for the board as it stands");
    CHECK_CONTAINS(refused("Ann", "VOTE 3 e4"), "not played by vote");
    CHECK_CONTAINS(refused("Ann", "VOTE V7 e4"), "There is no game V7");
    CHECK_CONTAINS(refused("Ann", "VOTE V1"), "VOTE V1 Nf3");
    for (const auto move : words("a3 a3 a3 b3 c3 d3 e3 f3")) {
        obeyed("Ann", "VOTE V1 " + std::string{move});
    }
    CHECK_CONTAINS(refused("Ann", "VOTE V1 g3"), "too often");
    CHECK(tally_of(game("V1")) == "f3:1");
}

TEST_CASE_METHOD(Three, "only the arbiter can close a ballot") {
    const hive::GameId id{1, 'V'};
    const hive::Byline byline{{"Eve", world[1].address()}, world[1].address(), world.now};
    const auto move = chess::Position::initial().legal_moves()[0];
    world[1].change([&](node::WriteTransaction& update) {
        post(update, hive::Entry{.mode = "vote_games",
                                 .type = "ballot_seal",
                                 .topic = "V1",
                                 .seal = {{id, id, {{move, byline}}}}});
        return true;
    });
    world.pass(13h);
    for (const std::size_t at : {0, 1, 2}) {
        CHECK(game("V1", at)["plies"] == 0);
    }
}

TEST_CASE_METHOD(Three, "the charter turns a mode off, and on again with nothing lost") {
    obeyed("Ann", "VOTE V1 e4", 1);
    auto& settings = world.arbiter().settings.rules.modes;
    settings = {{"vote_games", 0}, {"chat", 0}};
    world.pass(8h);
    CHECK_CONTAINS(refused("Bob", "VOTE V1 d4", 2), "There is no game V1");
    CHECK_CONTAINS(refused("Bob", "SAY 1 Hello", 2), "turned SAY off");
    CHECK(told("Bob", "HELP", 2).find("SUGGEST") == std::string::npos);
    settings = {{"vote_games", 1}};
    world.pass(8h);
    CHECK(tally_of(game("V1", 2)) == "e4:1");
}

TEST_CASE_METHOD(Three, "a player keeps to one team, and votes only for it") {
    CHECK_CONTAINS(refused("Ann", "VOTE T1 e4", 1), "JOIN T1 WHITE");
    obeyed("Ann", "JOIN T1 white", 1);
    obeyed("Bob", "join black", 2);
    CHECK_CONTAINS(refused("Ann", "JOIN T1 BLACK", 1), "for the whole game");
    CHECK_CONTAINS(refused("Ann", "JOIN V1 BLACK", 1), "has no teams");
    CHECK_CONTAINS(refused("Bob", "VOTE T1 e4", 2), "other team's move");
    obeyed("Ann", "VOTE T1 e4", 1);
    world.pass(38h);
    CHECK_CONTAINS(refused("Ann", "VOTE T1 e5", 1), "other team's move");
    obeyed("Bob", "VOTE T1 e5", 2);
}

TEST_CASE_METHOD(Three, "team talk is for the team alone until the game ends") {
    for (const char* const name : {"Ann", "Al"}) {
        obeyed(name, "JOIN T1 WHITE", name[1] == 'n' ? 1 : 2);
    }
    obeyed("Bob", "JOIN T1 BLACK", 2);
    CHECK_CONTAINS(refused("Eve", "TEAM T1 Hello"), "no team");
    obeyed("Ann", "TEAM T1 Let us gambit", 1);
    obeyed("Ann", "VOTE T1 e4", 1);
    obeyed("Al", "VOTE T1 e4", 2);
    world.pass(3h);
    CHECK_CONTAINS(told("Al", "CHAT T1", 2), "Let us gambit");
    for (const auto& seen :
         {told("Bob", "CHAT T1", 2), told("Bob", "BOARD T1", 2), told("Al", "PGN T1", 2),
          told("Eve", "CHAT T1", 2), game("T1", 2).dump()}) {
        CHECK(seen.find("gambit") == std::string::npos);
    }
    obeyed("Ann", "RESIGN T1", 1);
    obeyed("Al", "RESIGN T1", 2);
    world.pass(15h);
    CHECK(game("T1", 2)["winner"] == "black");
    CHECK_CONTAINS(told("Bob", "PGN T1", 2), "Ann to the white team: Let us gambit");
}

TEST_CASE_METHOD(Three, "a vote is counted again when its voter's earlier joining comes") {
    world[2].can_send = false;
    const auto post_as_ann = [&](std::size_t at, const std::string& type,
                                 const std::string& value) {
        world.now += 1min;
        world[at].change([&](node::WriteTransaction& update) {
            post_entry(update, {"team_games", type, "T1", {{"Ann", {999, 7, 7}}}, 1, value});
            return true;
        });
        world.exchange();
    };
    post_as_ann(2, "team_join", "black");
    post_as_ann(1, "team_join", "white");
    post_as_ann(1, "vote", "e2e4");
    post_as_ann(1, "vote", "e2e5");
    CHECK(game("T1")["ballot"]["tally"].at(0)["san"] == "e4");
    world[2].can_send = true;
    world.pass(3h);
    CHECK(game("T1")["ballot"]["total"] == 0);
    CHECK(game("T1")["ballot"]["closes_at"].is_null());
}

}  // namespace
}  // namespace chesshive::sim
