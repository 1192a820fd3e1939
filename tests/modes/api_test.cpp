// The API's commands: fields in, and typed outcomes out.
#include "modes_fixtures.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(Alone, "a suggestion's move and its text stay apart") {
    const std::string text = GENERATE("e5 is the reply", "check this", "!!", "");
    CHECK(api("Ann", "suggest",
              {{"game_id", "1"}, {"move_notation", "e4"}, {"text", text}})["success"]);
    CHECK(game("1")["comments"].at(0)["suggests"] == "1. e4");
    CHECK(game("1")["comments"].at(0)["text"] == text);
    CHECK(api("Ann", "suggest",
              {{"game_id", "1"}, {"move_notation", "e2"}, {"text", "e4"}})["reason"] == "illegal");
}

TEST_CASE_METHOD(Alone, "a ply is heeded beside a numbered move") {
    for (const auto& [endpoint, id] : {std::pair{"vote", "V1"}, {"move", "1"}}) {
        CHECK(api("Ann", endpoint,
                  {{"game_id", id}, {"move_notation", "1. e4"}, {"ply", "3"}})["reason"] ==
              "wrong_number");
        CHECK(api("Ann", endpoint,
                  {{"game_id", id}, {"move_notation", "1. e4"}, {"ply", "1"}})["success"]);
    }
    CHECK(api("Bob", "command", {{"line", "VOTE V1 1. d4"}, {"ply", "3"}})["reason"] ==
          "wrong_number");
}

TEST_CASE_METHOD(Alone, "a refusal has its facts") {
    api("Ann", "move", {{"game_id", "1"}, {"move_notation", "e4"}});
    api("Ann", "move", {{"game_id", "2"}, {"move_notation", "e4"}});
    const Json late = api("Bob", "move", {{"game_id", "1"}, {"move_notation", "d4"}, {"ply", "1"}});
    CHECK(late["facts"]["played"]["player_name"] == "Ann");
    CHECK(late["facts"]["played"]["san"] == "e4");
    const Json spent = api("Ann", "move", {{"game_id", "3"}, {"move_notation", "e4"}});
    CHECK(spent["reason"] == "daily_limit");
    CHECK(spent["facts"]["resets"] == "2026-02-03T00:00:00Z");
}

TEST_CASE_METHOD(Alone, "no refusal tells somebody on a page to send a command") {
    api("Ann", "move", {{"game_id", "1"}, {"move_notation", "e4"}});
    api("Ann", "move", {{"game_id", "1"}, {"move_notation", "e5"}});
    using Fields = std::map<std::string, std::string>;
    for (const auto& [endpoint, fields] : std::vector<std::pair<std::string, Fields>>{
             {"move", {{"game_id", "T1"}, {"move_notation", "e4"}}},
             {"vote", {{"game_id", "1"}, {"move_notation", "e4"}}},
             {"tell-team", {{"game_id", "T1"}, {"text", "Hello"}}},
             {"resign", {{"game_id", "1"}}},
             {"draw", {{"game_id", ""}}},
             {"say", {{"game_id", "1"}, {"text", " "}}},
             {"say", {{"game_id", "1 more"}, {"text", "words"}}},
             {"join-team", {{"game_id", "T1"}, {"side", "green"}}}}) {
        const std::string error = api("Ann", endpoint, fields).at("error");
        for (const auto& verb : commands::verbs_of(world.arbiter().settings.modes)) {
            CAPTURE(error);
            CHECK(error.find(verb.word) == std::string::npos);
        }
    }
    CHECK_CONTAINS(api("Ann", "command", {{"line", "TEAM T1 Hello"}})["error"].get<std::string>(),
                   "JOIN T1 WHITE");
}

TEST_CASE_METHOD(Three, "dismiss-notices takes the visitor's own notices, and nobody else's") {
    api("Zoe", "move", {{"game_id", "1"}, {"move_notation", "d4"}}, 1);
    api("Ann", "move", {{"game_id", "1"}, {"move_notation", "e4"}});
    api("Bob", "move", {{"game_id", "1"}, {"move_notation", "e5"}});
    world.exchange();
    for (int look = 0; look < 2; ++look) {
        CHECK_CONTAINS(api("Ann", "session")["notices"].dump(), "1. e4 in game 1 was displaced");
    }
    CHECK(api("ann", "dismiss-notices")["success"]);
    CHECK(api("Ann", "session")["notices"].empty());
    CHECK(api("Bob", "session")["notices"].size() == 1);
}

}  // namespace
}  // namespace chesshive::sim
