// Live games at the command line, and between real door processes.
#include <thread>

#include "door_caller.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

struct LiveClub : Sysop {
    // Ann has White.
    std::string begin(const std::string& clock = "3+2", const std::string& black = "Bob") const {
        std::string game = json({"challenge", black, "--clock", clock, "--color", "white",
                                 "--player", "Ann"})["game_id"];
        (*this)({"accept", game, "--player", black});
        return game;
    }

    void open_with_two_moves(const std::string& game) const {
        (*this)({"move", game, "e4", "--player", "Ann"});
        (*this)({"move", game, "e5", "--player", "Bob"});
    }

    std::string refusal(const Arguments& command) const { return attempt(command).errors; }

    // By the real clock, unless a time is given.
    Json side(const std::string& game, int index, bool is_now = false) const {
        const Json shown =
            is_now ? Json::parse(chesshive({"--home", home, "show", game, "--json"}).output)
                   : json({"show", game});
        return shown["live"]["sides"][index];
    }
};

TEST_CASE_METHOD(LiveClub, "a live game has increments, ends on time, is rated and stays here") {
    (*this)({"run"});
    send();
    const std::string game = begin();
    now += 10s;
    open_with_two_moves(game);
    CHECK(side(game, 0)["milliseconds"] == 172'000);
    CHECK(side(game, 1)["milliseconds"] == 182'000);
    CHECK_CONTAINS(refusal({"move", game, "d5", "--player", "Bob"}), "turn of Ann");
    CHECK_CONTAINS(refusal({"move", game, "d4", "--player", "Cy"}), "only watching");
    now += 171s;
    CHECK(json({"show", game})["status"] == "active");
    now += 1s;
    CHECK_CONTAINS(refusal({"move", game, "d4", "--player", "Ann"}), "is over");
    const Json ended = json({"show", game});
    CHECK(ended["status"] == "timeout");
    CHECK(ended["winner"] == "black");
    CHECK(ended["white"]["player_name"] == "Ann");
    CHECK(json({"club", "--player", "Bob"})["rating"] == 1416);
    CHECK(json({"club", "--player", "Ann"})["history"][0]["opponent"] == "Bob");

    (*this)({"run"});
    CHECK(json({"show", game}) == ended);
    CHECK(json({"ratings", "--club"}).size() == 2);
    CHECK_CONTAINS((*this)({"inbox", "--player", "Ann"}), "Your time ran out");
    CHECK(is_empty(home / "outbox/999.1.100.0"));
}

TEST_CASE_METHOD(LiveClub, "a live challenge is answered by its opponent alone, or else lapses") {
    const Arguments challenge{"challenge", "Bob", "--clock", "5+0", "--player", "Ann"};
    const std::string game = json(challenge)["game_id"];
    CHECK(json(challenge)["game_id"] == game);
    CHECK_CONTAINS(refusal({"accept", game, "--player", "Cy"}), "only watching");
    CHECK_CONTAINS(refusal({"accept", game, "--player", "Ann"}), "nothing that waits");
    CHECK_CONTAINS(refusal({"challenge", "ann", "--clock", "5+0", "--player", "Ann"}), "yourself");
    CHECK_CONTAINS(refusal({"challenge", "--clock", "5+0", "--player", "Ann"}),
                   "needs an opponent");
    CHECK_CONTAINS(refusal({"challenge", "Bob", "--clock", "5", "--player", "Ann"}), "such as 3+2");
    CHECK(json({"inbox", "--player", "Bob"})["waiting"][0]["kind"] == "live_challenge");
    now += 11min;
    CHECK_CONTAINS(refusal({"accept", game, "--player", "Bob"}), "nothing that waits");

    const std::string other =
        json({"challenge", "Bob", "--clock", "5+0", "--player", "Cy"})["game_id"];
    const std::string again = json(challenge)["game_id"];
    CHECK(json({"challenge", "Ann", "--clock", "5+0", "--player", "Bob"})["game_id"] == again);
    CHECK(json({"show", again})["status"] == "active");
    CHECK(json({"show", other})["status"] == "abandoned");
    CHECK_CONTAINS(refusal({"challenge", "Bob", "--clock", "5+0", "--player", "Cy"}),
                   "is in a live game");
    (*this)({"challenge", "Cy", "--clock", "5+0", "--player", "Dee"});
    (*this)({"block", "Dee", "--player", "Cy"});
    CHECK_CONTAINS(refusal({"challenge", "Cy", "--clock", "5+0", "--player", "Dee"}),
                   "takes no challenge");
}

TEST_CASE_METHOD(LiveClub,
                 "a live game is drawn by agreement, unrated if unplayed, and played again") {
    const std::string unplayed = begin();
    (*this)({"move", unplayed, "e4", "--player", "Ann"});
    now += 1h;
    CHECK(json({"show", unplayed})["status"] == "abandoned");

    const std::string game = begin();
    open_with_two_moves(game);
    (*this)({"draw", game, "--player", "Bob"});
    (*this)({"move", game, "Nf3", "--player", "Ann"});
    CHECK(json({"show", game})["live"]["draw_offer"].is_null());
    (*this)({"move", game, "Nc6 (=)", "--player", "Bob"});
    (*this)({"say", game, "Shall we?", "--player", "Bob"});
    CHECK_CONTAINS((*this)({"show", game, "--player", "Ann"}), "Bob: Shall we?");
    CHECK_LACKS((*this)({"show", game, "--player", "Cy"}), "Shall we?");
    (*this)({"draw", "Bob", "--player", "Ann"});
    CHECK(json({"show", game})["status"] == "draw-agreement");
    CHECK(json({"club", "--player", "Ann"})["games"] == 1);

    const std::string next = json({"rematch", game, "--player", "Ann"})["game_id"];
    CHECK(json({"rematch", game, "--player", "Bob"})["game_id"] == next);
    CHECK(json({"show", next})["status"] == "active");
    CHECK(json({"show", next})["white"]["player_name"] == "Bob");
}

TEST_CASE_METHOD(LiveClub, "a pause stops a live clock, and a restore calls its game off") {
    const std::string game = begin();
    open_with_two_moves(game);
    now += 2s;
    (*this)({"pause"});
    now += 1h;
    (*this)({"resume"});
    now += 5s;
    CHECK(side(game, 0)["milliseconds"] == 175'000);
    (*this)({"backup", scratch / "backup"});
    (*this)({"restore", scratch / "backup"});
    now += 1h;
    CHECK(json({"show", game})["status"] == "abandoned");
}

TEST_CASE_METHOD(LiveClub, "with live games off, a refusal names them, and duels go on") {
    configure("live = no");
    (*this)({"run"});
    CHECK_CONTAINS(refusal({"challenge", "Bob", "--clock", "3+2", "--player", "Ann"}),
                   "turned LIVE off");
    CHECK(attempt({"challenge", "Bob", "--player", "Ann"}).errors.empty());
}

TEST_CASE_METHOD(LiveClub, "two callers find each other in the door, and play a live game") {
    Caller ann{Caller::Line::Pty};
    Caller cy{Caller::Line::Pty};
    std::optional<Caller> bob{Caller::Line::Pty};
    ann.call(*this, {"--player", "Ann"});
    ann.press("", "Q Quit");
    bob->call(*this, {"--player", "Bob Smith"});
    bob->press("", "On now: Ann");
    bob->press("l", "Most moves");
    ann.press("m", "1 Bob Smith 1400");
    ann.press("/challenge bob 3+2 white\r", "You have challenged Bob Smith");
    bob->press("", "Ann challenges you to a rated live game at 3+2");
    bob->press("!", "White to move");
    ann.press("", "Press ! to go to it");
    ann.press("!", "White to move");
    bob->press("", ">2:59 Ann");
    ann.press("f3\r", "You played");
    bob->press("", "1. f3");
    bob->press("e5\r", "You played");
    ann.press("tOops\r", "Ann: Oops");
    bob->press("", "Ann: Oops");

    cy.call(*this, {"--player", "Cy"});
    cy.press("", "Q Quit");
    cy.press("m", "3 Watch Ann - Bob Smith");
    CHECK_LACKS(cy.press("3\r", "1...e5"), "Oops");

    bob->hang_up();
    bob->door->wait();
    ann.press("g4\r", "You played");
    bob.emplace(Caller::Line::Pty);
    bob->call(*this, {"--player", "Bob Smith"});
    bob->press("", "2. g4");
    bob->press("Qh4\r", "Checkmate: Black wins");
    cy.press("", "Checkmate: Black wins");
    ann.press("", "Bob Smith 1416");

    ann.press("m", "Waiting for an opponent");
    bob->press("", "Ann challenges you");
    bob->press("~", "You have declined");
    ann.press("", "The challenge was declined");
}

TEST_CASE_METHOD(LiveClub, "a restart of the doors costs no time, and a dropped carrier does") {
    std::optional<Caller> ann{Caller::Line::Pty};
    std::optional<Caller> bob{Caller::Line::Pty};
    const auto call = [&](std::optional<Caller>& caller, const char* name, const char* awaited) {
        caller.emplace(Caller::Line::Pty);
        caller->call(*this, {"--player", name});
        caller->press("", awaited);
    };
    call(ann, "Ann", "Q Quit");
    call(bob, "Bob", "Q Quit");
    ann->press("/challenge Bob 3+0 white\r", "You have challenged");
    bob->press("", "Ann challenges you");
    bob->press("!", ">2:58 Ann");
    ann.reset();
    bob.reset();

    const Json before = side("Z1", 0, true);
    std::this_thread::sleep_for(4s);
    call(bob, "Bob", "The clock is stopped");
    CHECK(side("Z1", 0, true)["milliseconds"] >= before["milliseconds"]);
    call(ann, "Ann", "White to move");
    CHECK(side("Z1", 0, true)["is_running"] == true);
    ann->hang_up();
    bob->press("", ">2:54 Ann");
}

TEST_CASE_METHOD(LiveClub, "a caller with no ANSI gets a live challenge and each move unasked") {
    Caller bob{Caller::Line::Socket};
    bob.start(command({"door", "--player", "Bob"}));
    bob.type("", "Q quits");
    (*this)({"challenge", "Bob", "--clock", "5+0", "--color", "white", "--player", "Ann"});
    bob.type("", "Ann challenges you");
    bob.type("!", "White to move");
    (*this)({"move", "Z1", "e4", "--player", "Ann"});
    bob.type("", "1. e4");
}

}  // namespace
}  // namespace chesshive::test
