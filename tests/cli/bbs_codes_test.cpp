// What users write stays text in the bulletins and in the door.
#include "base/files.hpp"
#include "door_caller.hpp"

namespace chesshive::test {
namespace {

TEST_CASE("a bulletin has its sysop's codes and none of its players'") {
    const Sysop sysop;
    create_directories(sysop.home / "templates/bulletins");
    write_file(sysop.home / "templates/bulletins/own.txt",
               "@CLS@\x01Y|14Last moves\n{{#boards}}{{#last}}\n"
               "|15{{name}}|07 |{{name}}| @X0F{{name}}@PAUSE@{{name}} {{name}}@{{{name}}} .\n"
               "{{/last}}{{/boards}}",
               Keeping::Derived);
    int game = 0;
    for (const char* const name : {"Al @CLS@ Bo", "Cy|17", "PA@EOF",
                                   "é@X\U000E0041"
                                   "1F"}) {
        sysop({"move", std::to_string(++game), "e4", "--player", name});
    }
    sysop({"run"});
    for (const char* const name :
         {"boards.txt", "boards.ans", "leaderboard.txt", "leaderboard.ans"}) {
        const std::string text = read_file(sysop.home / "bulletins" / name);
        CHECK_CONTAINS(text, "Al ?CLS@ Bo");
        CHECK_CONTAINS(text, "Cy!17");
        CHECK(text.find("@X1F") == std::string::npos);
    }
    CHECK_CONTAINS(read_file(sysop.home / "bulletins/boards.txt"), "8 | r  n  b  q  k  b  n  r |");
    const std::string own = read_file(sysop.home / "bulletins/own.txt");
    CHECK(own.starts_with("@CLS@\x01Y|14Last moves\r\n"));
    CHECK_CONTAINS(own, "|15Cy!17|07 !Cy!17| @X0FCy!17@PAUSE@Cy!17 Cy!17@Cy!17 .");
    CHECK_CONTAINS(own, "|15PA@EOF|07 !PA@EOF| @X0FPA?EOF@PAUSE@PA@EOF PA?EOF?PA@EOF .");
    CHECK(sysop.json({"show", "2"})["moves"][0]["player_name"] == "Cy|17");
}

TEST_CASE("the door writes no BBS code, even as it echoes keys") {
    const Sysop sysop;
    sysop({"move", "1", "e4", "--player", "Al @CLS@ Bo"});
    const std::string terminal = GENERATE("ascii", "cp437");
    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Cy|17", "--terminal", terminal}));
    std::string seen = caller.type("", "Cy!17");
    seen += caller.type("1\r", "?CLS@");
    seen += caller.type("/say |17 @CLS@\r", "Your comment");
    CHECK(seen.find("|17") == std::string::npos);
    CHECK(seen.find("@CLS@") == std::string::npos);
    CHECK(sysop.json({"chat", "1"})["comments"][0]["text"] == "|17 @CLS@");
}

}  // namespace
}  // namespace chesshive::test
