// Tournaments and credits at the command line and in the door.
#include <deque>

#include "door_caller.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

TEST_CASE("of several requests at once, only one spends the same credits") {
    Sysop sysop;
    CHECK(sysop.json({"grant", "15", "--player", "Ann"})["balance"] == 15);
    std::deque<Process> rivals;
    for (const char* const game : {"1", "2", "3", "4"}) {
        rivals.emplace_back(
            Invocation{sysop.command({"bet", game, "white", "10", "--player", "Ann"})});
    }
    int done = 0;
    for (auto& each : rivals) {
        done += each.wait().exit_code == 0 ? 1 : 0;
    }
    CHECK(done == 1);
    sysop({"rebuild"});
    CHECK(sysop.json({"credits", "--player", "Ann"})["balance"] == 5);
    CHECK_CONTAINS(sysop.attempt({"buy-move", "--player", "Ann"}).errors, "your balance is 5");
    CHECK(sysop.attempt({"grant", "0", "--player", "Ann"}).exit_code == 1);
}

TEST_CASE("a fee is refunded even if its tournament is cancelled while credits are off") {
    Sysop sysop;
    sysop({"grant", "10", "--player", "Ann"});
    const std::string id = sysop.json({"tournament", "create", "Cup", "--starts",
                                       "2026-03-01T00:00:00Z", "--fee", "10"})["tournament_id"];
    sysop({"tournament", "enter", id, "--player", "Ann"});
    const std::string config = read_file(sysop.home / "chesshive.conf");
    sysop.configure("credits = no");
    sysop({"run"});
    CHECK_CONTAINS(sysop.attempt({"credits", "--json", "--player", "Ann"}).errors,
                   "turned that command off");
    sysop({"tournament", "cancel", id});
    write_file(sysop.home / "chesshive.conf", config + "credits = yes", Keeping::Derived);
    sysop({"run"});
    CHECK(sysop.json({"credits", "--player", "Ann"})["balance"] == 10);
}

TEST_CASE("a command that is not understood is answered with one that the program has") {
    Sysop sysop;
    for (const std::string verb : {"show", "cancel"}) {
        const auto errors = sysop.attempt({"tournament", verb, "zz"}).errors;
        CHECK_CONTAINS(errors, "\"tournament " + verb + " zz\"");
        CHECK_CONTAINS(errors, "usage: chesshive tournament " + verb);
    }
    CHECK_CONTAINS(sysop.attempt({"join-team", "T1", "red", "--player", "Ann"}).errors,
                   "chesshive join-team [GAME] SIDE (Join White or Black");
}

TEST_CASE("nobody grants credits by netmail") {
    Sysop sysop;
    sysop.receive("Ann", "GRANT 100");
    sysop({"run"});
    CHECK(sysop.json({"credits", "--player", "Ann"})["balance"] == 0);
}

TEST_CASE("a tournament is scheduled in the arbiter's zone, announced, and entered in the door") {
    Sysop sysop;
    std::string config = read_file(sysop.home / "chesshive.conf");
    config.replace(config.find("\ntimezone = UTC"), 15, "\ntimezone = Europe/Berlin");
    write_file(sysop.home / "chesshive.conf", config, Keeping::Derived);
    CHECK_CONTAINS(sysop.attempt({"tournament"}).errors, "list|show|enter|withdraw|create|cancel");
    CHECK_CONTAINS(
        sysop.attempt({"tournament", "create", "Old", "--starts", "2020-01-01T00:00:00Z"}).errors,
        "has passed");
    const std::string id =
        sysop.json({"tournament", "create", "Winter", "Cup", "--starts", "2026-02-06T17:00:00Z",
                    "--playing-hours", "18-23", "--prize", "50"})["tournament_id"];
    sysop({"tournament", "enter", id, "--player", "Bob"});
    sysop({"grant", "30", "--player", "Ann"});
    sysop({"run"});
    CHECK_CONTAINS(tidy(read_file(sysop.home / "bulletins/tournaments.txt")),
                   "from 17:00 to 22:00 UTC");

    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Ann"}));
    caller.press("", "Winter Cup: starts 2026-02-06 17:00 UTC");
    caller.press("e", "with 1 entered");
    caller.press("1", "Entered: Bob");
    caller.press("e", "You are entered in Winter Cup");
    caller.press("q", "with 2 entered");
    caller.press("q", "Play a bot");
    caller.press("$", "Your balance is 30");
    caller.press("b", "An extra move for 2026-02-05");
    caller.press("q", "Play a bot");
    caller.press("1\r", "Game 1");
    caller.press("$", "On what do you bet");
    caller.press("white 5\r", "Bets: white 1.00");
}

}  // namespace
}  // namespace chesshive::test
