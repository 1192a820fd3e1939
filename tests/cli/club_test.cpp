// The club at the command line, by netmail and in the door.
#include "door_caller.hpp"

namespace chesshive::test {
namespace {

TEST_CASE("a bot answers at the command line, with no home") {
    const auto ask = [](std::vector<std::string> words) {
        words.insert(words.begin(), {CHESSHIVE_PROGRAM, "--home", "/nowhere", "bot"});
        return run_program({words});
    };
    CHECK(Json::parse(ask({"--level", "3", "--json", "e4", "a5", "Nf3", "a4", "d4"}).output) ==
          Json{{"uci", "b7b6"}, {"san", "b6"}});
    CHECK(ask({"--level", "10", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}).output == "Ra8#\n");
    CHECK_CONTAINS(ask({"--level", "11"}).errors, "from 1 to 10");
    const auto mated = ask({"--level", "1", "f3", "e5", "g4", "Qh4"});
    CHECK(mated.exit_code == 1);
    CHECK_CONTAINS(mated.errors, "the game is over");
}

TEST_CASE("a club game, its rating and a password outlast a backup and a rebuild") {
    Sysop sysop;
    CHECK(sysop.json({"challenge", "--bot", "2", "--color", "black", "--player",
                      "Ann"})["game_id"] == "Y1");
    CHECK_CONTAINS(sysop({"move", "Y1", "e5", "--player", "Ann"}), "Bot L2 answers");
    sysop({"resign", "Y1", "--player", "Ann"});
    CHECK_CONTAINS(sysop({"account", "Ann"}), "Username: Ann\nPassword: ");
    const Json before = sysop.json({"ratings", "--club"});
    CHECK(before.at(0)["rating"] == 1373);
    CHECK(sysop.json({"club", "--player", "Ann"})["losses"] == 1);
    sysop({"backup", sysop.scratch / "copy"});
    sysop({"challenge", "--bot", "1", "--player", "Bob"});
    sysop({"resign", "Y2", "--player", "Bob"});
    sysop({"restore", sysop.scratch / "copy"});
    sysop({"rebuild"});
    sysop({"verify"});
    CHECK(sysop.json({"ratings", "--club"}) == before);
    CHECK(sysop.json({"show", "Y1"})["black"]["player_name"] == "Ann");
    CHECK_CONTAINS(sysop({"account", "Ann", "--remove"}), "no password now");
}

TEST_CASE("by netmail each reply has the bot's answer, and each mail is answered and logged once") {
    Sysop sysop;
    sysop({"run"});
    sysop.send();
    sysop.receive("Bob", "GAMES");
    sysop.receive("Ann", "CHALLENGE BOT 3 CASUAL\nMOVE Y1 e4\nMOVE Y1 Nf3");
    sysop.receive("Cy", "CHALLENGE BOT 1 BLACK CASUAL");
    sysop({"run"});
    const auto sent = sysop.send();
    REQUIRE(sent.size() == 3);
    CHECK_CONTAINS(tidy(sent[0].text), "Bot L3 answers 1...a5.");
    CHECK_CONTAINS(tidy(sent[0].text), "Bot L3 answers 2...a4.");
    CHECK_CONTAINS(tidy(sent[1].text), "Bot L1 opens 1. Na3.");
    const std::string log = read_file(sysop.home / "chesshive.log");
    CHECK(log.find("netmail from Bob") == log.rfind("netmail from Bob"));
    CHECK_CONTAINS(log, "netmail from Bob");
}

TEST_CASE("in the door a bot is challenged, played and resigned to") {
    Sysop sysop;
    sysop({"run"});
    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Ann"}));
    caller.press("", "Play a bot");
    caller.press("b", "Club rating: 1400");
    caller.press("3\r", "Against level 3, rated");
    caller.press("e4\r", "Bot L3 answers 1...a5");
    caller.press("=", "Offer or accept a draw");
    caller.press("r", "Resign your game as White against Bot L3");
    caller.press("y", "Rating 1384 (-16)");
    caller.press("x", "Club rating: 1384");
}

}  // namespace
}  // namespace chesshive::test
