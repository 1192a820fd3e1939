// Each folder of tests/releases is a home that a release wrote, and what that release said of it.
// None may ever be edited. `test_faults record` adds the present version's.
#include "base/text.hpp"
#include "busy_run.hpp"
#include "store/db/database.hpp"
#include "support/catch.hpp"

namespace chesshive::test {
namespace {

// A later release may add fields.
bool holds_all_of(const Json& now, const Json& then) {
    const Json fields = now.flatten();
    Json together = fields;
    together.update(then.flatten());
    return together == fields;
}

// Release 0.1.0 left out the 1 that the accuracy formula adds.
Json said_by(const Path& release) {
    Json said = Json::parse(read_file(release / "said.json"));
    if (release.filename() == "0.1.0") {
        Json& analysis = said["json"]["show 1"]["analysis"];
        analysis["white_accuracy"] = 40;
        analysis["players"][2]["accuracy"] = 65;
        analysis["players"][3]["accuracy"] = 15;
    }
    // Wording may change.
    if (const auto wallet = said["json"].find("credits --player Ida");
        wallet != said["json"].end()) {
        for (Json& line : (*wallet)["statement"]) {
            line.erase("text");
        }
    }
    return said;
}

// It leaves nothing that would write to anybody within a day.
void play_in_the_club(Sysop& sysop) {
    const auto as = [&](const std::string& player, std::string_view line) {
        const auto typed = words(line);
        Arguments arguments{typed.begin(), typed.end()};
        arguments.insert(arguments.end(), {"--player", player});
        return sysop(arguments);
    };
    const std::string duel =
        Json::parse(as("Hal", "challenge Ida --color white --json"))["game_id"];
    as("Ida", "accept " + duel);
    as("Hal", "move " + duel + " e4");
    as("Ida", "move " + duel + " e5");
    as("Hal", "resign " + duel);
    as("Hal", "challenge --bot 1 --color white");
    as("Hal", "move Y1 d4");
    as("Hal", "resign Y1");
    as("Hal", "challenge Ida --clock 3+2 --color white");
    as("Ida", "accept Z1");
    as("Hal", "move Z1 c4");
    as("Ida", "move Z1 c5");
    as("Ida", "resign Z1");
    as("Hal", "block Ida");
    sysop({"mask", "Cy"});
    as("Ida", "grant 50");
    as("Ida", "bet 4 white 10");
    sysop({"tournament", "create", "Cup", "--fee", "5", "--starts",
           format_time(sysop.now + std::chrono::days{30})});
    as("Ida", "tournament enter");
}

void play_a_while(Sysop& sysop) {
    Sysop member{"999:1/100.8", {"--join", std::string{trim(sysop({"invite"}))}}};
    sysop.configure("open_enrolment = yes\nengine = " + program_path("stockfish"));
    const auto let_pass = [&](int hours) {
        for (; hours > 0; hours -= 6) {
            member.now = sysop.now += std::chrono::hours{6};
            for (const auto& [from, to] : {std::pair{&member, &sysop}, {&sysop, &member}}) {
                (*from)({"run"});
                from->send({to});
            }
        }
    };
    sysop.receive("Ann", "GAMES");
    sysop.receive("Jörg", "GAMES");
    member.receive("Cy", "GAMES");
    let_pass(12);
    sysop.receive_reply(
        "Ann", "MOVE 1 f3\nMOVE 2 e4\nVOTE V1 d4\nJOIN T1 WHITE\nTEAM T1 Ours alone\nWATCH 2");
    sysop.receive_reply("Jörg", "MOVE 1 e5\nSAY 1 Grüße\nPREDICT 1 BLACK\nDIGEST ON");
    let_pass(6);
    member.receive_reply("Cy", "MOVE 1 g4\nMOVE 2 c5\nDRAW 2");
    member.receive("Di", "MOVE 1 Qh4\nSAY 1 Hide me");
    play_in_the_club(sysop);
    let_pass(42);
    sysop({"hide", "999:2/115", "--player", "Di"});
    sysop({"ban", "999:6/6"});
    // These three are left on their way: one in the outbox, one unpacked and one in the inbound.
    sysop.receive("Ed", "MOVE 3 Nf3");
    sysop({"run"});
    sysop({"move", "4", "b3", "--player", "Flo"});
    member({"move", "5", "g3", "--player", "Gil"});
    member({"run"});
    member.send({&sysop});
}

TEST_CASE("record", "[.]") {
    Sysop sysop;
    play_a_while(sysop);
    const Path release =
        source_path("tests/releases") / words(chesshive({"--version"}).output).at(1);
    REQUIRE(!exists(release));
    write_file(sysop.home / "chesshive.conf", "address = 999:1/100.9\nlink = 999:1/100,PW\n");
    for (const auto& [name, bytes] : files_under(sysop.home)) {
        if (name.ends_with(".pkt") || name == "chesshive.conf" || name == "chesshive.db" ||
            name == "chesshive.key") {
            write_file(release / "home" / name, bytes);
        }
    }
    Json said{{"now", format_time(sysop.now)}};
    sysop({"run"});
    for (const char* const command : {"games --all",
                                      "games --all --votes",
                                      "show 1",
                                      "show 2",
                                      "show 4",
                                      "show 5",
                                      "show V1",
                                      "show T1 --player Ann",
                                      "leaderboard",
                                      "members",
                                      "puzzle",
                                      "ratings",
                                      "duels --player Hal",
                                      "club --player Hal",
                                      "show Y1",
                                      "credits --player Ida",
                                      "tournament list",
                                      "live Z1 --player Hal",
                                      "block --player Hal",
                                      "mask"}) {
        const auto arguments = words(command);
        said["json"][command] = sysop.json({arguments.begin(), arguments.end()});
    }
    write_file(release / "said.json", said.dump(1) + '\n');
}

std::vector<std::string> tables_in(const Sysop& sysop) {
    return store::Database{sysop.home / "chesshive.db", store::Database::Open::Existing}
        .column<std::string>(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY name");
}

TEST_CASE("the home of every release opens whole, and carries on") {
    int releases = 0;
    for (const auto& release : std::filesystem::directory_iterator{source_path("tests/releases")}) {
        CAPTURE(release.path(), ++releases);
        const Json said = said_by(release.path());
        Sysop sysop;
        sysop.become(release.path() / "home");
        sysop.now = parse_time(said["now"].get<std::string>()).value();
        sysop({"run"});
        for (const char* const step : {"verify", "rebuild", "verify"}) {
            for (const auto& [command, then] : said["json"].items()) {
                CAPTURE(step, command);
                const auto arguments = words(command);
                CHECK(holds_all_of(sysop.json({arguments.begin(), arguments.end()}), then));
            }
            sysop({step});
        }
        Sysop fresh;
        fresh({"run"});
        CHECK(tables_in(sysop) == tables_in(fresh));
        CHECK_CONTAINS(sysop({"ban"}), "999:6/6");
        CHECK_CONTAINS(sysop({"hide"}), "999:2/115 di");
        // Flo moved at the command line.
        CHECK_CONTAINS(sysop({"move", "3", "d5", "--player", "Flo"}), "Moves left today: 0 of 2");
        CHECK_CONTAINS(sysop.send().at(0).text, "You played 1. Nf3");

        sysop.now += std::chrono::days{1};
        sysop.receive("Ann", "CHAT T1\nGAMES");
        sysop({"run"});
        const auto mail = sysop.send();
        REQUIRE(mail.size() == 2);
        CHECK_CONTAINS(mail[0].text, "Ours alone");
        CHECK_CONTAINS(mail[0].text, "watched");
        CHECK(mail[1].to == "Jörg");
    }
    CHECK(releases > 0);
}

}  // namespace
}  // namespace chesshive::test
