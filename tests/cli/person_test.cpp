// One person is one player: by netmail, in the door and at the command line, under any name.
#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/compose.hpp"

namespace chesshive::test {
namespace {

struct OneBbs {
    // Returns the reply, to netmail from the BBS itself.
    std::string mail(const std::string& from, const std::string& text,
                     const std::string& subject = "") {
        sysop.now += std::chrono::minutes{1};
        sysop.deliver(ftn::compose_netmail({Sysop::boss, from, subject, text, sysop.now, ++serial},
                                           {"ChessHive", sysop.address, ftn::Charset::cp437()}));
        sysop({"run"});
        const auto sent = sysop.send();
        REQUIRE(!sent.empty());
        last = sent.back();
        return tidy(last->text);
    }

    // That of the last mail.
    std::string code() const { return last.value().subject.substr(1, 10); }

    std::string door(const std::string& real_name, const std::string& alias,
                     const std::string& line) const {
        write_file(sysop.scratch / "DOOR32.SYS",
                   fmt::format("0\r\n0\r\n0\r\nBBS\r\n1\r\n{}\r\n{}\r\n10\r\n60\r\n0\r\n1\r\n",
                               real_name, alias));
        return tidy(
            run_program({sysop.command({"door", sysop.scratch.path()}), line + "\r"}).output);
    }

    std::string local(const std::string& name, Arguments words) const {
        words.insert(words.end(), {"--player", name});
        const auto exit = sysop.attempt(words);
        return tidy(exit.output + exit.errors);
    }

    std::string mover(const std::string& game) const {
        const Json move = sysop.json({"show", game})["moves"].back();
        return move["player_name"].get<std::string>() + '@' +
               move["player_node"].get<std::string>();
    }

    std::vector<int> scores() const {
        std::vector<int> found;
        const Json boards = sysop.json({"leaderboard"});
        for (const auto& row : boards["moves"]) {
            found.push_back(row["score"]);
        }
        return found;
    }

    Sysop sysop;
    std::uint32_t serial = 0;
    std::optional<ftn::Message> last;
};

TEST_CASE_METHOD(OneBbs,
                 "a name at the BBS has one allowance, colour, vote and team by every way in") {
    mail("Ann", "MOVE 1 e4\nVOTE V1 e4\nJOIN T1 WHITE");
    local("Bob", {"move", "1", "e5"});
    local("Bob", {"join-team", "T1", "black"});
    local("Bob", {"tell-team", "T1", "Ours alone"});
    CHECK(mover("1") == "Bob@999:1/100");
    CHECK_CONTAINS(local("Ann", {"move", "1", "Nf3"}), "somebody else must make the next");
    CHECK_CONTAINS(door("Ann", "", "MOVE 2 d4"), "You played 1. d4");
    CHECK_CONTAINS(mail("ANN", "MOVE 3 c4"), "daily limit");
    CHECK_CONTAINS(local("Ann", {"vote", "V1", "d4"}), "Votes: d4 (1).");
    CHECK_CONTAINS(local("Ann", {"join-team", "T1", "black"}), "You have joined White");
    CHECK(sysop.json({"chat", "T1", "--player", "Ann"})["team_talk"].empty());
    CHECK_CONTAINS(mail("Bob", "CHAT T1"), "Ours alone");
    CHECK(scores() == std::vector{2, 1});
}

TEST_CASE_METHOD(OneBbs, "bbs_address says where local players are") {
    sysop.configure("bbs_address = 999:1/200");
    local("Ann", {"move", "1", "e4"});
    CHECK(mover("1") == "Ann@999:1/200");
    sysop({"ban", "999:1/100.9", "--player", "Troll"});
    CHECK_CONTAINS(local("Troll", {"move", "2", "e4"}), "closed this node to you");
}

TEST_CASE_METHOD(OneBbs, "an alias and a real name are one person, under the name with a history") {
    mail("Ann Lee", "MOVE 1 e4");
    door("Ann Lee", "Queenie", code());
    door("Ann Lee", "Queenie", "MOVE 2 d4");
    CHECK(mover("2") == "Ann Lee@999:1/100");
    CHECK_CONTAINS(local("Queenie", {"move", "3", "c4"}), "daily limit");

    door("Bob Brown", "Rook", "MOVE 1 e5");
    CHECK_CONTAINS(mail("Bob Brown", "MOVE 2 d5\nSTATS"), "Moves: 2");
    CHECK(mover("2") == "Rook@999:1/100");

    SECTION("a ban under either name holds, and is lifted under either") {
        sysop({"ban", "999:1/100", "--player", "Bob Brown"});
        CHECK_CONTAINS(local("Rook", {"say", "1", "Hello"}), "closed this node to you");
        sysop({"unban", "999:1/100", "--player", "Rook"});
        CHECK_CONTAINS(mail("Bob Brown", "SAY 1 Hello"), "posted");
    }
    SECTION("a key protects both names") {
        const std::string reply = mail("Bob Brown", "PROTECT");
        const std::string key = reply.substr(reply.find("KEY "), 18);
        mail("Bob Brown", key);
        CHECK_CONTAINS(mail("Rook", "SAY 1 Forged"), "lacks the right key");
        CHECK_CONTAINS(mail("Rook", key + "\nSAY 1 Mine"), "posted");
        sysop({"part-name", "Bob Brown"});
        CHECK_CONTAINS(mail("Rook", "SAY 1 Forged"), "lacks the right key");
        CHECK_CONTAINS(mail("Bob Brown", key + "\nSAY 1 Mine"), "posted");
        CHECK_CONTAINS(mail("Rook", key + "\nSAY 1 Forged"), "lacks the right key");
        const std::string fresh = mail("Rook", "PROTECT");
        CHECK_CONTAINS(
            mail("Rook", fresh.substr(fresh.rfind("KEY ", fresh.find("From the first")), 18) +
                             "\nSAY 1 Own"),
            "posted");
    }
    SECTION("a digest goes to the real name") {
        mail("Rook", "DIGEST ON");
        mail("Rook", "YES", code());
        sysop.now += std::chrono::days{1};
        sysop({"run"});
        CHECK(sysop.send().at(0).to == "Bob Brown");
    }
    SECTION("another caller who takes the alias is not given the person") {
        door("Cy Crow", "Rook", "MOVE 3 c4");
        CHECK(mover("3") == "Cy Crow@999:1/100");
    }
}

TEST_CASE_METHOD(OneBbs,
                 "a protected name is not joined, nor played under, by taking it as an alias") {
    const auto protect = [&](const std::string& name) {
        const std::string reply = mail(name, "PROTECT");
        mail(name, reply.substr(reply.find("KEY "), 18));
    };
    protect("Ann Lee");
    protect("Moe");
    CHECK_CONTAINS(door("Moe", "Ann Lee", "MOVE 1 e4"), "You can only watch");
    door("Mal", "Ann Lee", "MOVE 1 e4");
    CHECK(mover("1") == "Mal@999:1/100");
    door("Ann Lee", "Queenie", "MOVE 2 e4");
    CHECK(mover("2") == "Queenie@999:1/100");
    CHECK_CONTAINS(sysop({"join-names"}), "No names are joined.");
    CHECK_CONTAINS(sysop({"join-names"}), "Queenie and Ann Lee");
}

TEST_CASE_METHOD(OneBbs, "a caller gets a known name by a mailed code, or by its password") {
    local("Ann Lee", {"move", "1", "e4"});
    CHECK_CONTAINS(door("Ann Lee", "Queenie", "MOVE 2 e4"), "Y if you are Ann Lee");
    CHECK(mover("2") == "Queenie@999:1/100");
    std::string secret;
    SECTION("code") {
        CHECK_CONTAINS(door("Ann Lee", "Queenie", "Y\t"), "A code is on its way to Ann Lee");
        last = sysop.send().at(0);
        CHECK(last->to == "Ann Lee");
        secret = ascii_lower(code());
    }
    SECTION("password") {
        secret = words(sysop({"account", "Ann Lee"})).back();
    }
    CHECK_CONTAINS(door("Ann Lee", "Queenie", "Y\rK7M29QXP4T"), "That is not their password");
    const std::string screens = door("Ann Lee", "Queenie", "Y\r" + secret);
    CHECK_CONTAINS(screens, "From now on you play as Ann Lee");
    CHECK_LACKS(screens + read_file(sysop.home / "chesshive.log"), secret);
    CHECK(scores() == std::vector{2});
    CHECK_LACKS(door("Ann Lee", "Queenie", ""), "if you are");
}

TEST_CASE_METHOD(OneBbs, "an account has only so many tries a day, and uses up nobody else's") {
    const std::string password{words(sysop({"account", "Ann Lee"})).back()};
    std::string keys = "Y\r";
    for (int count = 0; count < 10; ++count) {
        keys += "a wrong guess\r";
    }
    CHECK_CONTAINS(door("Ann Lee", "Mal", keys + password), "enough tries for today");
    CHECK_CONTAINS(door("Ann Lee", "Queenie", "Y\r" + password), "you play as Ann Lee");
}

TEST_CASE_METHOD(OneBbs, "an account with one name is that name, unless another account holds it") {
    mail("Ann Lee", "MOVE 1 e4");
    CHECK_CONTAINS(door("AnnLee", "", "MOVE 2 e4"), "You can only watch");
    CHECK_CONTAINS(door("ANN LEE", "", "MOVE 2 e4"), "You played 1. e4");
    CHECK(scores() == std::vector{2});

    door("Bob Brown", "Rook", "");
    CHECK_CONTAINS(door("", "Rook", "MOVE 3 e4"), "You can only watch");
    CHECK_CONTAINS(door("Rook", "Bob Brown", "MOVE 3 e4"), "You can only watch");
    CHECK_CONTAINS(sysop({"join-names"}), "Rook and Rook");
    sysop({"join-names", "Rook", "Rook"});
    CHECK_CONTAINS(door("", "Rook", "MOVE 3 e4"), "You played");
    CHECK_CONTAINS(door("Rook", "Bob Brown", "MOVE 4 e4"), "You can only watch");
}

TEST_CASE_METHOD(OneBbs, "the sysop gives a name back that a look-alike used first") {
    mail("AnnLee", "PROTECT");
    const std::string stolen = code();
    mail("Ann Lee", "STATS");
    CHECK(last->to == "AnnLee");
    sysop({"mail-to", "Ann Lee"});
    CHECK_CONTAINS(mail("AnnLee", "DIGEST ON", stolen), "reply to this mail with YES");
    CHECK(last->to == "Ann Lee");
}

TEST_CASE_METHOD(OneBbs, "a restore keeps the codes and accounts, and brings back no hold") {
    mail("Ann", "VACATION 3");
    const std::string spent = code();
    sysop({"backup", sysop.scratch / "copy"});
    mail("Ann", "NO", spent);
    const std::string later = code();
    door("Bob Brown", "Rook", "");
    sysop({"restore", sysop.scratch / "copy"});
    CHECK_CONTAINS(mail("Ann", "YES", spent), "holds nothing now");
    CHECK_CONTAINS(mail("Ann", "DIGEST ON", later), "Your digest is on");
    CHECK_CONTAINS(door("", "Rook", "MOVE 3 e4"), "You can only watch");
}

TEST_CASE_METHOD(OneBbs, "a restore does not join names that the sysop has parted since") {
    local("Ann Lee", {"move", "1", "e4"});
    local("Mal", {"move", "2", "e4"});
    sysop({"join-names", "Ann Lee", "Mal"});
    sysop({"backup", sysop.scratch / "copy"});
    sysop({"part-name", "Mal"});
    sysop({"restore", sysop.scratch / "copy"});
    CHECK(scores() == std::vector{1, 1});
    sysop({"verify"});
}

TEST_CASE_METHOD(OneBbs, "mail from the node's own point does not redirect a caller's") {
    door("Ann Lee", "Queenie", "");
    sysop.deliver(ftn::compose_netmail({sysop.address, "Ann Lee", "", "HELP", sysop.now, 99},
                                       {"ChessHive", sysop.address, ftn::Charset::cp437()}));
    sysop({"run"});
    sysop.send();
    local("Bob", {"challenge", "Queenie"});
    sysop({"run"});
    CHECK(sysop.send().at(0).recipient == Sysop::boss);
}

TEST_CASE_METHOD(OneBbs, "a banned caller gains nothing by an alias, and harms nobody who has it") {
    mail("Ivy", "MOVE 1 e4");
    sysop({"ban", "999:1/100", "--player", "Hal Bad"});
    CHECK_CONTAINS(door("Hal Bad", "Ivy", "MOVE 2 e4"), "closed this node to you");
    CHECK_CONTAINS(mail("Ivy", "MOVE 2 e4"), "You played");
    CHECK_CONTAINS(door("Hal Bad", "Newt", "MOVE 3 e4"), "closed this node to you");
}

TEST_CASE_METHOD(OneBbs, "a wish and its withdrawal are signed under each name that has played") {
    local("Ann Lee", {"move", "1", "e4"});
    local("Bob", {"move", "1", "e5"});
    local("Queenie", {"move", "1", "Nf3"});
    sysop({"join-names", "Ann Lee", "Queenie"});
    local("Queenie", {"draw", "1"});
    CHECK(sysop.json({"show", "1"})["proposals"].at(0)["supporters"] == 1);
    sysop({"part-name", "Queenie"});
    CHECK(sysop.json({"show", "1"})["proposals"].at(0)["supporters"] == 2);
    sysop({"join-names", "Ann Lee", "Queenie"});
    local("Queenie", {"withdraw", "1"});
    sysop({"part-name", "Queenie"});
    CHECK(!sysop.json({"show", "1"}).contains("proposals"));
}

TEST_CASE_METHOD(OneBbs, "the sysop joins two names that have histories, and parts them again") {
    mail("Ann Lee", "MOVE 1 e4\nVOTE V1 e4\nJOIN T1 BLACK\nTEAM T1 For Black");
    sysop.now += std::chrono::minutes{1};
    local("Queenie", {"move", "2", "d4"});
    local("Queenie", {"vote", "V1", "d4"});
    local("Queenie", {"join-team", "T1", "white"});
    local("Queenie", {"tell-team", "T1", "For White"});
    CHECK_CONTAINS(door("Ann Lee", "Queenie", "MOVE 3 c4"), "You can only watch");
    REQUIRE(scores() == std::vector{1, 1});

    CHECK_CONTAINS(sysop({"join-names", "Queenie", "ann lee@999:1/100"}),
                   "Queenie at 999:1/100, ann lee at");
    CHECK(sysop.attempt({"join-names", "Ann Lee", "Queenie"}).exit_code == 1);
    CHECK(scores() == std::vector{2});
    CHECK_CONTAINS(door("Ann Lee", "Queenie", "MOVE 3 c4"), "daily limit");
    CHECK(mover("1") == "Ann Lee@999:1/100");
    CHECK_CONTAINS(mail("Ann Lee", "MOVE 3 c4"), "daily limit");
    CHECK(sysop.json({"show", "V1"})["ballot"]["total"] == 1);
    const Json team = sysop.json({"show", "T1", "--player", "Queenie"});
    CHECK(team["teams"]["own_side"] == "black");
    REQUIRE(team["team_talk"].size() == 1);
    CHECK(team["team_talk"][0]["text"] == "For Black");
    // Other nodes know her on that team by the name that joined it.
    local("Queenie", {"tell-team", "T1", "Again"});
    CHECK(sysop.json({"chat", "T1", "--player", "Queenie"})["team_talk"].back()["player_name"] ==
          "Ann Lee");
    sysop({"verify"});

    sysop({"part-name", "Ann Lee"});
    CHECK(sysop.attempt({"part-name", "Ann Lee"}).exit_code == 1);
    CHECK(scores() == std::vector{1, 1});
    CHECK(sysop({"join-names"}) == "No names are joined.\n");
    sysop({"verify"});
}

TEST_CASE_METHOD(OneBbs, "names that the sysop has parted are not joined again by a call") {
    door("Ann Lee", "Queenie", "MOVE 1 e4");
    sysop({"part-name", "Ann", "Lee"});
    door("Ann Lee", "Queenie", "");
    mail("Ann Lee", "MOVE 2 e4");
    CHECK(mover("2") == "Ann Lee@999:1/100");
}

TEST_CASE_METHOD(OneBbs, "a notice that waits at the door also comes with the next reply by mail") {
    sysop({"admit", "999:5/5", "--unsigned"});
    local("Ann", {"move", "1", "e4"});
    const Json rival{{"type", "move"},
                     {"game_id", 1},
                     {"move_number", 1},
                     {"color", "white"},
                     {"player_name", "Zoe"},
                     {"player_node", "999:5/5"},
                     {"move_notation", "d4"},
                     {"board_fen", "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3 0 1"},
                     {"timestamp", format_time(sysop.now - Duration{60})}};
    sysop.deliver(ftn::compose_echomail({{999, 5, 5}, "Zoe", "Move", rival.dump(), sysop.now, 1},
                                        "COMMCHESS_SYNC"));
    sysop({"run"});
    CHECK_CONTAINS(mail("Ann", "STATS"), "Your move 1. e4 in game 1 was displaced");
    CHECK(mail("Ann", "STATS").find("displaced") == std::string::npos);
}

}  // namespace
}  // namespace chesshive::test
