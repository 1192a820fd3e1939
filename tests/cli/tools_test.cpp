#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

TEST_CASE("a run with nothing for the sysop prints nothing, and secrets are private") {
    Sysop sysop;
    sysop.receive("Ann", "MOVE 1 e4");
    const auto outcome = sysop.attempt({"run"});
    CHECK_EMPTY(outcome.output + outcome.errors);
    CHECK_CONTAINS(read_file(sysop.home / "chesshive.log"), "1. e4 by Ann");
    for (const char* const file :
         {"chesshive.key", "chesshive.conf", "chesshive.db", "binkd.conf"}) {
        CHECK(status(sysop.home / file).permissions() == static_cast<fs::perms>(0600));
    }
    CHECK(sysop({"doctor"}) == "All is well.\n");
}

TEST_CASE("a dry run tells what a run would do, and does none of it") {
    Sysop sysop;
    sysop.configure("mailer = touch polled");
    sysop.receive("Ann", "MOVE 1 e4");
    const std::string told = sysop({"run", "--dry-run"});
    CHECK_CONTAINS(told, "1. e4 by Ann");
    CHECK_CONTAINS(told, "for 999:1/100: to Ann");
    CHECK(sysop.json({"show", "1"})["plies"] == 0);
    CHECK(sysop.send().empty());
    CHECK(exists(sysop.home / "inbound/00000001.pkt"));
    CHECK(!exists(sysop.home / "polled"));
}

TEST_CASE("a poll that fails is reported, and the mail waits") {
    const auto [mailer, report] = GENERATE(table<std::string, std::string>({
        {"false", "failed with status 1"},
        {"no-such-mailer", "cannot start no-such-mailer"},
        {"sleep 100", "stopped after 1 seconds"},
        {"true 'a; b'", "sent nothing to 999:1/100"},
    }));
    Sysop sysop;
    sysop.configure("mailer_time_limit = 1\nmailer = " + mailer);
    sysop.receive("Ann", "MOVE 1 e4");
    CHECK_CONTAINS(sysop.attempt({"run"}).errors, report);
    CHECK(sysop.send().size() == 1);
}

TEST_CASE("the doctor names each usual mistake") {
    Sysop sysop;
    sysop({"run"});
    std::string fault;
    SECTION("permissions") {
        permissions(sysop.home / "chesshive.key", fs::perms{0640});
        fault = "chmod 600";
    }
    SECTION("a stuck outbox") {
        sysop.now += 5h;
        fault = "The outbox is stuck";
    }
    SECTION("a silent uplink") {
        sysop.now += 8 * 24h;
        fault = "The uplink, 999:1/100, is silent";
    }
    SECTION("a clock that went back") {
        sysop.now -= 24h;
        fault = "The clock is earlier";
    }
    SECTION("no mailer") {
        sysop.configure("mailer = /nonexistent/binkd");
        fault = "is not installed";
    }
    const auto outcome = sysop.attempt({"doctor"});
    CHECK(outcome.exit_code == 1);
    CHECK_CONTAINS(outcome.output, fault);
}

TEST_CASE("the doctor sees that a node is not admitted, and that its clock is slow") {
    Sysop founder;
    Sysop joiner{"999:1/100.8", {"--join", founder({"invite"})}};
    founder.now += 2h;
    founder({"run"});
    founder.send({&joiner});
    joiner({"run"});
    CHECK_CONTAINS(joiner.attempt({"doctor"}).output, "not admitted yet");
    CHECK_CONTAINS(joiner.attempt({"doctor"}).output, "120 minutes behind");
}

TEST_CASE("a packet in bad/ is tossed again once its cause is mended") {
    Sysop sysop;
    const std::string config = read_file(sysop.home / "chesshive.conf");
    write_file(sysop.home / "chesshive.conf", "address = 999:1/100.9\n");
    sysop.receive("Ann", "MOVE 1 e4");
    CHECK_CONTAINS(sysop.attempt({"run"}).errors, "not a link");
    write_file(sysop.home / "chesshive.conf", config);
    sysop({"retoss"});
    sysop({"run"});
    CHECK(sysop.json({"show", "1"})["plies"] == 1);
}

TEST_CASE("a backup can take the database's place") {
    const Sysop sysop;
    sysop({"move", "1", "e4", "--player", "Ann"});
    sysop({"backup", sysop.scratch / "copy"});
    CHECK(sysop.attempt({"backup", sysop.home / "chesshive.key"}).exit_code == 1);
    sysop({"move", "1", "e5", "--player", "Bob"});
    rename(sysop.scratch / "copy", sysop.home / "chesshive.db");
    CHECK(sysop.json({"show", "1"})["plies"] == 1);
    CHECK_CONTAINS(sysop({"verify"}), "All is sound");
}

TEST_CASE("a ban holds at the command line too, until it is lifted") {
    const Sysop sysop;
    CHECK_CONTAINS(sysop({"ban", "999:1/100", "--player", "Ann"}),
                   "Ann at 999:1/100 and its points");
    CHECK(sysop.attempt({"move", "1", "e4", "--player", "ann"}).exit_code == 1);
    sysop({"unban", "999:1/100", "--player", "ANN"});
    CHECK(sysop.attempt({"move", "1", "e4", "--player", "ann"}).exit_code == 0);
}

TEST_CASE("mail can go to a BinkleyTerm-style outbound, where it waits out a busy flag") {
    Sysop sysop;
    sysop.configure("bso_outbound = out\nbso_flavour = hold");
    write_file(sysop.home / "out/00010064.bsy", "");
    sysop.receive("Ann", "MOVE 1 e4");
    sysop({"run"});
    remove(sysop.home / "out/00010064.bsy");
    sysop({"run"});
    CHECK_CONTAINS(read_file(sysop.home / "out/00010064.hut"), "You played 1. e4");
}

TEST_CASE("bulletins are CP437 screens") {
    const Sysop sysop;
    sysop({"move", "1", "e4", "--player", "Jörg Ж"});
    sysop({"run"});
    CHECK_CONTAINS(read_file(sysop.home / "bulletins/boards.txt"), "1. e4 by J\x94rg ?, ");
    CHECK_CONTAINS(read_file(sysop.home / "bulletins/leaderboard.ans"), "Most moves\x1B[0m\r\n");
}

}  // namespace
}  // namespace chesshive::test
