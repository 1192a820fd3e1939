// Vote and team games are games like any other, wherever games are listed.
#include "modes_fixtures.hpp"
#include "render/player_views.hpp"
#include "site/openings.hpp"
#include "site/publish.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

// Readers cannot write.
static_assert(std::is_const_v<std::remove_reference_t<decltype(node::ReadTransaction::store)>>);

TEST_CASE_METHOD(Alone,
                 "a vote game that ends after a classic one leads the lists of ended games") {
    int count = 0;
    for (const auto move : words("f3 e5 g4 Qh4")) {
        obeyed("Player " + std::to_string(++count), "MOVE 5 " + std::string{move});
    }
    for (const auto move : words("f3 e5 g4 Qh4")) {
        obeyed("Player 1", "VOTE V1 " + std::string{move});
        world.pass(31h);
    }
    REQUIRE(game("V1")["status"] == "checkmate");
    CHECK(game("V1")["ended_at"] > game("5")["ended_at"]);
    CHECK_CONTAINS(told("Ann", "GAMES OPEN"), "Game V2: White to move, by vote.");
    CHECK_CONTAINS(told("Ann", "GAMES"), "you can vote in V2.");
    CHECK(told("Ann", "GAMES OPEN").find("T1") == std::string::npos);

    const test::Scratch scratch;
    site::publish(world.arbiter().node, templates, {scratch / "site", scratch / "bulletins"});
    const auto file = [&](const std::string& name) { return read_file(scratch / "site" / name); };
    const Json archive = Json::parse(file("data/archive.json"));
    CHECK(archive.at(0)["game_id"] == "V1");
    CHECK(archive.at(1)["game_id"] == 5);
    CHECK_CONTAINS(file("archive/V1.html"), "games/V1.html");
    CHECK_CONTAINS(file("index.html"), R"(data-turn="completed" data-game="V1")");
    CHECK_CONTAINS(file("index.html"), "<b>2...Qh4#</b> in game V1");
    CHECK_CONTAINS(file("feed.xml"), "Game V1: 2...Qh4#");
    CHECK_CONTAINS(file("players/" + render::page_of("999:2/1 player1") + ".html"), "Game V1");
    int moves = 0;
    int finished = 0;
    for (const auto& day : Json::parse(file("data/statistics.json"))) {
        moves += day["moves"].get<int>();
        finished += day["games_finished"].get<int>();
    }
    CHECK(moves == 8);
    CHECK(finished == 2);
    CHECK(Json::parse(file("data/leaderboard.json"))["moves"].at(0)["score"] == 1);
}

struct Published : Alone {
    std::string file(const std::string& name) {
        site::publish(world.arbiter().node, templates, {scratch / "site", scratch / "bulletins"});
        return read_file(scratch / "site" / name);
    }

    test::Scratch scratch;
};

TEST_CASE_METHOD(Published, "an end that no move brought is the latest news") {
    obeyed("Ann", "MOVE 1 e4");
    world.pass(6 * 24h);
    obeyed("Bob", "MOVE 2 d4");
    world.pass(3 * 24h);
    REQUIRE(game("1")["status"] == "abandoned");
    const std::string feed = file("feed.xml");
    CHECK(feed.find("Game 1: Abandoned") < feed.find("Game 2: 1. d4"));
    CHECK_CONTAINS(file("index.html"), "Game 1 has ended</a> <em>Abandoned</em>");
    CHECK_CONTAINS(file("index.html"), "<small>1 move</small>");
}

TEST_CASE_METHOD(Published, "what has had no move is dated by the hive's founding") {
    CHECK_CONTAINS(file("feed.xml"), "<updated>" + format_day(utc_day(world.now)));
    CHECK(Json::parse(file("games/1.json"))["timestamp"] > 1'000'000'000'000);
}

TEST_CASE_METHOD(Published, "a player's page leads to every game of theirs") {
    constexpr int games = 53;
    for (int number = 1; number <= games; ++number) {
        int ply = 0;
        for (const auto move : words("f3 e5 g4 Qh4")) {
            const std::string helper = "Player " + std::to_string(4 * number + ply);
            REQUIRE(world.play(world[0], {number}, move, ply++ == 0 ? "Ann" : helper));
        }
        world.pass(13h);
    }
    const std::string page = file("players/" + render::page_of("999:2/1 ann") + ".html");
    CHECK_CONTAINS(page, "Earlier games: 3");
    for (int number = 1; number <= games; ++number) {
        CHECK_CONTAINS(page, "games/" + std::to_string(number) + ".html");
    }
}

TEST_CASE("the main families of openings have an idea, and a rare one has none") {
    const render::Templates templates;
    store::Store store{":memory:", store::Database::Open::Create};
    site::Openings openings{"", templates, store.pages};
    CHECK_CONTAINS(std::string{openings.idea_of("B90 Sicilian: Najdorf")}, "fights for d4");
    CHECK_CONTAINS(std::string{openings.idea_of("D44 QGD semi-Slav")}, "both neighbours");
    CHECK_CONTAINS(std::string{openings.idea_of("D63 QGD: Orthodox defence")},
                   "holds d5 with the e-pawn");
    CHECK_CONTAINS(std::string{openings.idea_of("Two knights defence")}, "attacking e4");
    CHECK_EMPTY(openings.idea_of("A00 Corn stalk defence"));
    CHECK_EMPTY(openings.idea_of(""));
}

TEST_CASE_METHOD(Alone, "a suggestion's move is the longest run of words that is legal") {
    obeyed("Ann", "SUGGEST 1 e4 e5 is the reply");
    obeyed("Ann", "SUGGEST 1 g1 f3, developing");
    CHECK_CONTAINS(refused("Ann", "SUGGEST 1 e5 at once"), "illegal");
    const Json comments = game("1")["comments"];
    REQUIRE(comments.size() == 2);
    CHECK(comments[0]["suggests"] == "1. e4");
    CHECK(comments[0]["text"] == "e5 is the reply");
    CHECK(comments[1]["suggests"] == "1. Nf3");
    CHECK(comments[1]["text"] == "developing");
}

}  // namespace
}  // namespace chesshive::sim
