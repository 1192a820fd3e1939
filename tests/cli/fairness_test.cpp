// The sysop's hand: pause, announce, annul, ban, mask and restore.
#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

void run_for(Sysop& sysop, Duration length) {
    for (const Time end = sysop.now + length; sysop.now < end;) {
        sysop.now += 8h;
        sysop({"run", "--no-publish"});
    }
}

std::string begin_a_short_duel(Sysop& sysop) {
    std::string id = sysop.json(
        {"challenge", "Bob", "--color", "white", "--days", "1", "--player", "Ann"})["game_id"];
    sysop({"accept", id, "--player", "Bob"});
    sysop({"move", id, "e4", "--player", "Ann"});
    sysop({"move", id, "e5", "--player", "Bob"});
    return id;
}

TEST_CASE("a pause or a failing mailer stops the clocks, and the sysop can annul a loss") {
    Sysop sysop;
    const std::string id = begin_a_short_duel(sysop);
    CHECK_CONTAINS(sysop({"resume"}), "is not paused");
    sysop({"pause"});
    CHECK(sysop.json({"pause"})["paused"] == true);
    run_for(sysop, 40h);
    CHECK(sysop.json({"status"})["time"] == "paused");
    CHECK_CONTAINS(sysop.attempt({"doctor"}).output, "chesshive resume");
    sysop({"resume"});
    const std::string config = read_file(sysop.home / "chesshive.conf");
    sysop.configure("mailer = false");
    run_for(sysop, 40h);
    CHECK_CONTAINS(sysop({"status"}), "Its mail is failing");
    CHECK(sysop.json({"show", id})["status"] == "active");
    write_file(sysop.home / "chesshive.conf", config, Keeping::Secret);
    run_for(sysop, 32h);
    CHECK(sysop.json({"ratings"}).size() == 2);

    CHECK_CONTAINS(sysop({"annul", id.substr(0, 9)}), "now has no result");
    CHECK(sysop.json({"ratings"}).empty());
    CHECK_CONTAINS(sysop.attempt({"annul", id}).errors, "has no result to annul");
    CHECK_CONTAINS(sysop.attempt({"annul", "1"}).errors, "is a shared game");
}

TEST_CASE("a page's deadline follows an outage, and a run that was ahead") {
    Sysop sysop;
    run_for(sysop, 24h);
    const std::string id = begin_a_short_duel(sysop);
    sysop({"vote", "V1", "e4", "--player", "Ann"});
    sysop({"run"});
    const Time before = sysop.now;
    sysop.now += 365 * 24h;
    sysop({"run"});
    sysop.now = before + 9 * 24h;
    sysop({"run"});
    for (const std::string& game : {id, std::string{"V1"}}) {
        CHECK_CONTAINS(read_file(sysop.home / ("site/games/" + game + ".html")),
                       format_time(sysop.now + 8h));
    }
}

TEST_CASE("an announcement is mailed once, and shown until it is cleared") {
    Sysop sysop;
    sysop.receive("Cy", "STATS");
    sysop({"run"});
    sysop.send();
    const auto announce = [&](const Arguments& arguments) {
        sysop(arguments);
        sysop({"run"});
        return sysop.send();
    };
    const auto mail = announce({"announce", "Off on", "<Sunday>"});
    REQUIRE(mail.size() == 1);
    CHECK_CONTAINS(mail[0].text, "From the sysop: Off on <Sunday>");
    CHECK_CONTAINS(read_file(sysop.home / "site/index.html"), "Off on &lt;Sunday&gt;");
    CHECK_CONTAINS(read_file(sysop.home / "bulletins/boards.txt"), "Off on <Sunday>");
    CHECK(announce({"announce", "Off on <Sunday>"}).empty());
    CHECK(announce({"announce", "--clear"}).empty());
    CHECK_LACKS(read_file(sysop.home / "site/index.html"), "Sunday");
    CHECK_CONTAINS(sysop.attempt({"announce", std::string(201, 'a')}).errors, "at most 200");
}

TEST_CASE("a ban ends challenges and entries, and a mask outlasts a rebuild") {
    Sysop sysop;
    sysop({"tournament", "create", "Cup", "--fee", "5", "--starts", "2026-03-01T00:00:00Z"});
    const auto as_them = [&](Arguments arguments) {
        arguments.insert(arguments.end(), {"--player", "Rude Word"});
        return sysop.json(arguments);
    };
    as_them({"grant", "5"});
    as_them({"tournament", "enter"});
    as_them({"move", "1", "e4"});
    const std::string id = as_them({"challenge"})["game_id"];
    sysop({"ban", "999:1/100", "--player", "Rude Word"});
    CHECK(sysop.json({"show", id})["status"] == "abandoned");
    CHECK(sysop.json({"tournament", "show"})["entrants"].empty());
    CHECK(as_them({"credits"})["balance"] == 5);

    CHECK_CONTAINS(sysop({"mask", "rude", "word"}), "in the whole hive");
    CHECK(sysop.json({"mask"}).at(0)["whole_hive"] == true);
    sysop({"rebuild"});
    CHECK_LACKS(sysop({"show", "1"}) + sysop({"pgn", "--all"}) + sysop({"leaderboard"}), "Rude");
    CHECK_LACKS(run_program({sysop.command({"door", "--player", "Ann"}), "q\n"}).output, "Rude");
    CHECK_CONTAINS(sysop.attempt({"unmask", "Rude"}).errors, "no such mask");
    const std::string shown = sysop.json({"mask"}).at(0)["shown_as"];
    CHECK_CONTAINS(sysop.attempt({"challenge", shown, "--player", "Ann"}).errors,
                   "cannot be challenged");
    CHECK(sysop.attempt({"challenge", "Rude Word", "--player", "Ann"}).exit_code == 1);
    sysop({"mask", "Rude Word@999:1/100"});
    sysop({"unmask", GENERATE(true, false) ? "Rude Word" : shown});
    CHECK_CONTAINS(sysop({"show", "1"}), "Rude Word");
}

TEST_CASE("a restore does not bring back the settings of somebody who has sent FORGET") {
    Sysop sysop;
    sysop.receive_reply("Ann", "DIGEST ON\nMOVE 1 e4");
    sysop({"run", "--no-publish"});
    sysop.send();
    sysop({"backup", sysop.scratch / "before"});
    sysop.receive("Ann", "FORGET");
    sysop({"run", "--no-publish"});
    CHECK_CONTAINS(sysop.send().at(0).text, "YES");
    CHECK_CONTAINS(sysop({"show", "1"}), "Ann");
    sysop.receive_reply("Ann", "YES");
    sysop({"run", "--no-publish"});
    CHECK_CONTAINS(sysop.send().at(0).text, "signed log");
    sysop({"restore", sysop.scratch / "before"});
    run_for(sysop, 32h);
    CHECK(sysop.send().empty());
    CHECK_LACKS(sysop({"show", "1"}), "Ann");
}

TEST_CASE("a backup from before the hive had members is restored with its members") {
    Sysop sysop;
    sysop({"backup", sysop.scratch / "alone"});
    Sysop member{"999:1/100.2", {"--join", std::string{trim(sysop({"invite"}))}}};
    member({"run", "--no-publish"});
    member.send({&sysop});
    sysop({"run", "--no-publish"});
    sysop({"admit", "999:1/100.2"});
    CHECK_CONTAINS(sysop({"restore", sysop.scratch / "alone"}), "it decides nothing");
    CHECK(sysop.json({"members"}).size() == 2);
    CHECK_CONTAINS(sysop.attempt({"expel", "999:1/100.2"}).errors, "is catching up");
}

}  // namespace
}  // namespace chesshive::test
