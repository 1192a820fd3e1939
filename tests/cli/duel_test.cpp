// Duels at the command line, by netmail and in the door.
#include "door_caller.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

std::string begin_a_duel(Sysop& sysop) {
    sysop.receive("Bob Smith", "STATS");
    sysop({"run"});
    sysop.send();
    std::string id = sysop.json({"challenge", "Bob", "Smith@999:2/115", "--color", "white",
                                 "--days", "2", "--player", "Ann"})["game_id"];
    CHECK(sysop.json({"show", id})["status"] == "waiting");
    sysop({"run"});
    const auto asked = sysop.send().at(0);
    CHECK_CONTAINS(tidy(asked.text), "Ann at 999:1/100 challenges you");
    sysop.receive("Bob Smith", "accept", "Re: " + asked.subject);
    sysop({"run"});
    sysop.send();
    return id;
}

TEST_CASE("the opponent's move comes as one mail, and a bare move in reply plays") {
    Sysop sysop;
    const std::string id = begin_a_duel(sysop);
    sysop({"move", id.substr(0, 10), "e4", "--player", "Ann"});
    sysop({"run"});
    const auto sent = sysop.send();
    REQUIRE(sent.size() == 1);
    CHECK(sent[0].to == "Bob Smith");
    CHECK_CONTAINS(sent[0].text, "Ann played 1. e4");

    sysop.receive("Bob Smith", "e5\nIF Nf3 THEN Nc6", "Re: " + sent[0].subject);
    sysop({"run"});
    const auto replies = sysop.send();
    REQUIRE(replies.size() == 2);
    CHECK_CONTAINS(replies[0].text, "You played 1...e5");
    CHECK(replies[1].to == "Ann");
    sysop.receive_reply("Bob Smith", "NOTIFY OFF");
    sysop({"run"});
    sysop.send();
    CHECK_CONTAINS(tidy(sysop({"move", id, "Nf3", "--player", "Ann"})),
                   "Bob Smith answers 2...Nc6");
    sysop({"run"});
    CHECK(sysop.send().empty());
}

TEST_CASE("a loss on time, and its rating, outlast a backup and a rebuild") {
    Sysop sysop;
    const std::string id = begin_a_duel(sysop);
    sysop({"move", id, "e4", "--player", "Ann"});
    sysop.receive_reply("Bob Smith", "MOVE " + id + " e5");
    sysop({"run"});
    for (int step = 0; step < 9; ++step) {
        sysop.now += std::chrono::hours{8};
        sysop({"run", "--no-publish"});
    }
    CHECK(sysop.json({"show", id})["status"] == "timeout");
    const Json ratings = sysop.json({"ratings"});
    CHECK(ratings.at(0) == Json{{"player_name", "Bob Smith"},
                                {"player_node", "999:2/115"},
                                {"rating", 1416},
                                {"games", 1}});
    sysop({"backup", sysop.scratch / "copy"});
    sysop({"restore", sysop.scratch / "copy"});
    sysop({"rebuild"});
    sysop({"verify"});
    CHECK(sysop.json({"ratings"}) == ratings);
    CHECK_CONTAINS(sysop.attempt({"challenge", "--days", "15", "--player", "Ann"}).errors,
                   "from 1 to 14");
}

TEST_CASE("no clock is charged for a restored backup's lost days, nor while duels are off") {
    Sysop sysop;
    const std::string id = begin_a_duel(sysop);
    sysop({"backup", sysop.scratch / "copy"});
    sysop.now += std::chrono::days{4};
    sysop({"restore", sysop.scratch / "copy"});
    sysop({"run"});
    CHECK(sysop.json({"show", id})["status"] == "active");

    const std::string config = read_file(sysop.home / "chesshive.conf");
    for (const char* const word : {"no", "yes", "yes"}) {
        write_file(sysop.home / "chesshive.conf", config + "duels = " + word, Keeping::Derived);
        sysop({"run"});
        sysop.now += std::chrono::hours{word[0] == 'n' ? 96 : 1};
    }
    CHECK(sysop.json({"show", id})["status"] == "active");
}

TEST_CASE("in the door a challenge is made, and another accepted, played and resigned") {
    Sysop sysop;
    const std::string id =
        sysop.json({"challenge", "Ann", "--color", "black", "--player", "Bob"})["game_id"];
    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Ann"}));
    caller.press("", "Bob at 999:1/100 challenges you");
    caller.press("u", "1 Ann - Bob: yours to accept");
    caller.press("n", "Whom do you challenge?");
    caller.press("anyone 5 days\r", "waiting, 5 days a move");
    caller.press("1\r", "Waiting for an opponent");
    caller.press("y", "has begun");
    caller.press("e4\r", "You played 1. e4");
    caller.press("m", "Give your opponent's move");
    caller.press("e5 Nf3\r", "If 1...e5 2. Nf3");
    sysop({"move", id, "e5", "--player", "Bob"});
    caller.press("", "2. Nf3");
    caller.press("=", "Offer or accept a draw");
    caller.press("r", "Resign your game as White against Bob");
    caller.press("y", "White: Ann 1384 (-16)");
    caller.press("m", "You have challenged Bob");
}

TEST_CASE("in the door a challenge is declined") {
    Sysop sysop;
    const std::string id = sysop.json({"challenge", "Ann", "--player", "Bob"})["game_id"];
    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Ann"}));
    caller.press("", "Bob at 999:1/100 challenges you");
    caller.press("u", "yours to accept");
    caller.press("1\r", "Waiting for an opponent");
    caller.press("z", "You have declined the challenge of Bob");
    CHECK(sysop.attempt({"accept", id, "--player", "Ann"}).exit_code != 0);
}

TEST_CASE("a bulletin has a duel's board while it is in play") {
    Sysop sysop;
    const auto bulletin = [&] {
        sysop({"run"});
        return read_file(sysop.home / "bulletins/tournaments.txt");
    };
    const std::string id = begin_a_duel(sysop);
    sysop({"move", id, "Nf3", "--player", "Ann"});
    CHECK_CONTAINS(bulletin(), id);
    CHECK_CONTAINS(bulletin(), "1. Nf3");
    sysop({"resign", id, "--player", "Ann"});
    CHECK(bulletin().find(id) == std::string::npos);
}

}  // namespace
}  // namespace chesshive::test
