// Finding an opponent among those who have played, and inviting somebody who has not.
#include "duel_fixtures.hpp"

namespace chesshive::sim {
namespace {

// People who have played, at three BBSes.
struct KnownPeople : DuelOfThree {
    KnownPeople() {
        for (auto& station : world.stations) {
            station.settings.bbs = {999, 2, station.address().node};
        }
        world[1].settings.bbs_name = "The Dock";
        world[2].settings.bbs_name = "Night Owl BBS";
        api("Ann Lee", "move", {{"game_id", "1"}, {"move_notation", "e4"}}, 0);
        api("Bob Smith", "vote", {{"game_id", "V1"}, {"move_notation", "e4"}}, 1);
        api("Kim Park", "say", {{"game_id", "1"}, {"text", "Hello"}}, 1);
        api("Kim Park", "move", {{"game_id", "2"}, {"move_notation", "d4"}}, 2);
        world.hub.reader = [this](const ftn::Message& message) { echo += message.text; };
        world.pass(2h);
        world.exchange();
    }

    Json give(std::string_view name, const std::string& line, std::size_t at = 0) {
        return api(name, "command", {{"line", line}}, at);
    }

    std::string echo;
};

TEST_CASE_METHOD(KnownPeople, "PLAYERS lists everyone who has played anything, the latest first") {
    api("Zed", "challenge", {{"bot", "1"}});
    std::string listed;
    for (const auto& each : api("Ann Lee", "players")) {
        listed += each["player_name"].get<std::string>() + '@' +
                  each["player_node"].get<std::string>() + ' ' + each["bbs_name"].dump() + ' ' +
                  each["rating"].dump() + "; ";
        CHECK(parse_time(each["last_seen"].get<std::string>()) <= world.now);
    }
    CHECK(
        listed ==
        R"(Zed@999:2/1 null 1400; Kim Park@999:2/3 "Night Owl BBS" 1400; Kim Park@999:2/2 "The Dock" 1400; Bob Smith@999:2/2 "The Dock" 1400; Ann Lee@999:2/1 null 1400; )");
    CHECK(api("Ann Lee", "players", {{"matching", "dock"}}).size() == 2);
    world.now += 1h;
    api("Ann Lee", "seen", {{"news", "none"}});
    const std::string called = format_time(world.now);
    CHECK(api("Zed", "players")[0]["player_name"] == "Ann Lee");
    CHECK(api("Zed", "players")[0]["last_seen"] == called);
    give("Ann Lee", "FORGET");
    CHECK(api("Zed", "players").dump().find("Ann") == std::string::npos);
}

TEST_CASE_METHOD(KnownPeople, "a challenge finds its player by part of a name, or by a BBS") {
    const auto [typed, node] =
        GENERATE(table<std::string, std::string>({{"Bob Smith", "999:2/2"},
                                                  {"bob", "999:2/2"},
                                                  {"Bob Smith please", "999:2/2"},
                                                  {"Bob Smith to a game of chess", "999:2/2"},
                                                  {"Bob again please, I want white", "999:2/2"},
                                                  {"Smith@999:2/2", "999:2/2"},
                                                  {"Kim at the dock", "999:2/2"},
                                                  {"Kim Park@Night Owl 5 days", "999:2/3"},
                                                  {"Kim Park at 999:2/3", "999:2/3"}}));
    const Json answer = give("Ann Lee", "CHALLENGE " + typed);
    CAPTURE(typed, answer);
    CHECK(answer["facts"]["opponent_node"] == node);
    CHECK(answer["facts"]["is_invitation"] == false);
}

TEST_CASE_METHOD(KnownPeople, "a challenge spells its opponent's name as they do") {
    const auto [typed, name] =
        GENERATE(table<std::string, std::string>({{"ann lee", "Ann Lee"},
                                                  {"BOB SMITH@999:2/2", "Bob Smith"},
                                                  {"kim park at night owl", "Kim Park"}}));
    CHECK(give("Zed", "CHALLENGE " + typed)["facts"]["opponent"] == name);
}

TEST_CASE_METHOD(KnownPeople, "a name that fits several, or is only near one, challenges nobody") {
    const auto [typed, expected] = GENERATE(
        table<std::string, std::string>({{"Kim", "Kim Park@999:2/2 (The Dock)"},
                                         {"Kim Park", "Kim Park@999:2/3 (Night Owl BBS)"},
                                         {"Bob Smtih", "Do you mean Bob Smith@999:2/2"},
                                         {"Bbo", "Do you mean Bob Smith@999:2/2"},
                                         {"me", "did not understand"},
                                         {"Ann", "against yourself"},
                                         {"Bob tomorrow", "Do you mean Bob Smith@999:2/2"},
                                         {"Bob Smith@999:2/3", "Do you mean Bob Smith@999:2/2"},
                                         {"Bob Smith@1:2/3", "is no BBS of this hive"},
                                         {"Bob at Nowhere", "The Dock (999:2/2)"}}));
    CHECK_CONTAINS(give("Ann Lee", "CHALLENGE " + typed)["error"].get<std::string>(), expected);
    CHECK(api("Ann Lee", "duels")["duels"].empty());
}

TEST_CASE_METHOD(KnownPeople, "a newcomer's name is not published until they accept") {
    const std::size_t at = GENERATE(0, 2);
    const std::string typed = "Bob Smyth@" + world[at].settings.bbs->text() + " NEW WHITE";
    const std::string id = give("Ann Lee", "CHALLENGE " + typed)["facts"]["game_id"];
    world.exchange();
    for (std::size_t index = 0; index < 3; ++index) {
        CHECK(game(id, index).dump().find("Smyth") == std::string::npos);
        CHECK(api("Kim Park", "duels", {}, index)["challenges"].empty());
        CHECK(give("Kim Park", "ACCEPT " + id, index)["success"] == false);
    }
    CHECK(echo.find("Smyth") == std::string::npos);
    CHECK_CONTAINS(mail_to("Bob Smyth").at(0), "Ann Lee at 999:2/1 challenges you");
    CHECK(api("Bob Smyth", "inbox", {}, at)["count"] == 1);

    CHECK(give("Bob Smyth", "ACCEPT Ann", at)["success"] == true);
    world.exchange();
    CHECK(game(id, 1)["black"]["player_name"] == "Bob Smyth");
    CHECK(game(id, 1)["status"] == "active");
}

TEST_CASE_METHOD(KnownPeople,
                 "a newcomer gets one mail at most, and is not named by a decline or a lapse") {
    const std::string first = give("Ann Lee", "CHALLENGE Zed Quill@999:2/3")["facts"]["game_id"];
    world.exchange();
    give("Ann Lee", "WITHDRAW " + first);
    give("Ann Lee", "CHALLENGE Zed Quill at Night Owl");
    give("Bob Smith", "CHALLENGE Zed Quill at Night Owl", 1);
    const std::string last = give("Ann Lee", "CHALLENGE Yan Quill@999:2/3")["facts"]["game_id"];
    world.exchange();
    CHECK(give("Yan Quill", "DECLINE", 2)["success"] == true);
    world.pass(9 * 24h);
    CHECK(mail_to("Zed Quill").size() == 1);
    CHECK(game(last)["status"] == "abandoned");
    const std::string news = api("Ann Lee", "inbox")["news"].dump();
    CHECK_CONTAINS(news, "Yan Quill is declined");
    CHECK_CONTAINS(news, "Zed Quill has lapsed");
    CHECK(echo.find("Quill") == std::string::npos);
}

TEST_CASE_METHOD(KnownPeople, "a newcomer at a point of a member's BBS is mailed by that member") {
    give("Ann Lee", "CHALLENGE Yan Point@999:2/3.5");
    world.exchange();
    CHECK(mail_to("Yan Point").size() == 1);
}

TEST_CASE_METHOD(KnownPeople, "a challenge between two names that are then joined stops no run") {
    give("Kim Park", "CHALLENGE Bob", 1);
    REQUIRE(world[1].change([](node::WriteTransaction& update) {
        return join_names(update, local_player(update, "Bob Smith"),
                          local_player(update, "Kim Park"));
    }));
    CHECK_NOTHROW(world.pass(2h));
}

TEST_CASE_METHOD(KnownPeople, "what waits on the network says so, until it has come") {
    const auto pending = [&](std::string_view name, std::size_t at) {
        return api(name, "inbox", {}, at)["pending"].dump();
    };
    const std::string id = give("Ann Lee", "CHALLENGE Bob WHITE")["facts"]["game_id"];
    CHECK_CONTAINS(pending("Ann Lee", 0), "Your challenge to Bob Smith waits");
    CHECK_CONTAINS(pending("Ann Lee", 0), "are not paid yet");
    world.exchange();
    give("Bob Smith", "ACCEPT Ann", 1);
    CHECK_CONTAINS(pending("Bob Smith", 1), "Your acceptance is on its way to Ann Lee");
    CHECK(api("Bob Smith", "inbox", {}, 1)["count"] == 0);
    world.exchange();
    give("Ann Lee", "MOVE Bob e4");
    world.exchange();
    give("Bob Smith", "MOVE Ann e5", 1);
    give("Bob Smith", "RESIGN Ann", 1);
    CHECK_CONTAINS(pending("Bob Smith", 1), "not yet rated");
    CHECK(api("Bob Smith", "duels", {}, 1)["unrated"][0]["game_id"] == id);
    give("Bob Smith", "REMATCH Ann", 1);
    world.exchange();
    CHECK_CONTAINS(api("Ann Lee", "inbox")["waiting"].dump(), "Wants a rematch");
    world.pass(48h);
    CHECK(pending("Ann Lee", 0) == "[]");
}

TEST_CASE_METHOD(KnownPeople, "what has been seen on a page is not mailed, and what has not is") {
    const bool is_seen = GENERATE(true, false);
    const std::string id = give("Kim Park", "CHALLENGE Bob WHITE", 1)["facts"]["game_id"];
    api("Bob Smith", "seen",
        {{"news",
          is_seen ? api("Bob Smith", "inbox", {}, 1)["news"][0]["id"].get<std::string>() : "old"}},
        1);
    world.pass(1h);
    CHECK(mail_to("Bob Smith").size() == (is_seen ? 0 : 1));
    give("Bob Smith", "ACCEPT Kim", 1);
    give("Kim Park", "MOVE Bob e4", 1);
    api("Bob Smith", "seen", {{"game_id", id}, {"ply", is_seen ? "1" : "0"}}, 1);
    world.pass(1h);
    CHECK(mail_to("Bob Smith").size() == (is_seen ? 0 : 1));
}

}  // namespace
}  // namespace chesshive::sim
