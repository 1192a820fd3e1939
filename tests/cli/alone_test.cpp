// A BBS on no network, the files for its door, and the address that it gets later.
#include <regex>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/compose.hpp"

namespace chesshive::test {
namespace {

struct BbsAlone : Sysop {
    BbsAlone() {
        remove_all(home);
        next_steps = (*this)({"init"});
        (*this)({"move", "1", "e4", "--player", "Ann"});
        (*this)({"say", "1", "Hello", "--player", "Bob"});
        (*this)({"tournament", "create", "Cup", "--starts", "2026-02-09T00:00:00Z"});
        duel = json({"challenge", "Bob", "--color", "white", "--player", "Ann"})["game_id"];
        (*this)({"accept", duel, "--player", "Bob"});
        (*this)({"move", duel, "d4", "--player", "Ann"});
    }

    std::string duel;
};

TEST_CASE_METHOD(BbsAlone, "with no address, no page or bulletin shows one or speaks of netmail") {
    for (int day = 0; day < 3; ++day) {
        CHECK_EMPTY(attempt({"run"}).errors);
        now += std::chrono::hours{23};
    }
    (*this)({"run"});
    CHECK((*this)({"doctor"}) == "All is well.\n");
    CHECK(!exists(home / "aside"));
    const std::regex foreign{R"([0-9]:[0-9]+/[0-9]|netmail|\blocal\b| at [<.,(])",
                             std::regex::icase};
    int checked = 0;
    for (const char* const folder : {"site", "bulletins"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator{home / folder}) {
            const auto type = entry.path().extension();
            if (type == ".html" || type == ".xml" || type == ".txt" || type == ".ans" ||
                type == ".pgn") {
                const std::string text = read_file(entry.path());
                std::smatch found;
                const bool has_any = std::regex_search(text, found, foreign);
                INFO(entry.path() << ": " << found.str() << found.suffix().str().substr(0, 60));
                CHECK(!has_any);
                ++checked;
            }
        }
    }
    CHECK(checked > 30);
    CHECK_CONTAINS(attempt({"invite"}).errors, "on no network");
    CHECK_CONTAINS(attempt({"init"}).errors, "never replaces a home");
}

TEST_CASE_METHOD(BbsAlone, "a BBS that began alone gets an address, and others join its hive") {
    (*this)({"run"});
    CHECK_CONTAINS((*this)({"init", "--address", address.text(), "--link", boss.text() + ",PW",
                            "--echo", "FSX_DAT"}),
                   "gets the echo FSX_DAT");
    CHECK_CONTAINS(attempt({"init", "--address", "999:1/100.7"}).errors, "never replaces a home");
    Sysop joiner{"999:1/200.9", {"--join", (*this)({"invite"}), "--echo", "FSX_DAT"}};
    const auto exchange = [&] {
        for (int round = 0; round < 6; ++round) {
            joiner.now = now += std::chrono::hours{1};
            joiner({"run"});
            joiner.send({this});
            (*this)({"run"});
            send({&joiner});
        }
    };
    exchange();
    (*this)({"admit", joiner.address.text()});
    exchange();
    CHECK(joiner.json({"show", duel})["moves"] == json({"show", duel})["moves"]);
    joiner({"move", "1", "e5", "--player", "Cy"});
    const std::string next = joiner.json({"challenge", "Ann", "--player", "Cy"})["game_id"];
    exchange();
    CHECK(json({"show", "1"})["moves"].size() == 2);
    (*this)({"accept", next, "--player", "Ann"});

    deliver(ftn::compose_netmail({boss, "Bob", "", "INBOX", now, 1},
                                 {"ChessHive", address, ftn::Charset::cp437()}));
    (*this)({"run"});
    const auto answer = send().at(0);
    CHECK(answer.recipient == boss);
    CHECK_CONTAINS(answer.text, "MOVE Ann 1...");
    CHECK_CONTAINS(read_file(home / "site/index.html"),
                   "by netmail, to <b>ChessHive</b> at <b>999:1/100.9");
}

TEST_CASE("init writes the files that each BBS installs a door from, and their script starts it") {
    Sysop sysop;
    sysop.home = sysop.scratch / "Ann's home";
    CHECK_CONTAINS(sysop({"init", "--bbs", "Synchronet"}), "jsexec install-xtrn");
    const std::string settings = read_file(sysop.home / "door/install-xtrn.ini");
    CHECK_CONTAINS(settings, "cmd = ./door %f");
    for (const char* const software : {"binkterm", "enigma", "mystic", "talisman", "wwiv", "hpt"}) {
        const std::string recipe = sysop({"init", "--bbs", software});
        CHECK_CONTAINS(recipe, "log-on");
        CHECK_CONTAINS(recipe, "bulletin");
    }
    CHECK(Json::parse(read_file(sysop.home / "door/nativedoor.json"))["door"]["executable"] ==
          "door");
    write_file(sysop.scratch / "DOOR32.SYS", "0\n-1\n0\nBBS\n1\nGeorg\nZed\n9\n30\n1\n1\n");
    const auto visit =
        run_program({{"./door", sysop.scratch / "DOOR32.SYS"}, "q\r", sysop.home / "door"});
    CHECK_CONTAINS(visit.output, "Zed");
    CHECK_LACKS(visit.output, "Your mail");
}

}  // namespace
}  // namespace chesshive::test
