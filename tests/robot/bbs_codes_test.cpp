// What users write stays text in the mail that a BBS shows.
#include "hive/wire.hpp"
#include "mailroom.hpp"
#include "node/mail/codes.hpp"
#include "robot/lines.hpp"
#include "robot/recall.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(Mailroom, "netmail holds no BBS code, and is known again when it is quoted") {
    const std::string name = "Cy|17 @CLS@";
    world.command(node,
                  "Al\x01L\x03"
                  "4\x1B[2J",
                  "SAY 1 Ask bob@x.org or @EXEC:x@ @X1F |PA");
    const std::string text = ask("CHAT 1\nMOVE 1 |UN@HANGUP@\x1B", "Chess", name);
    CHECK_CONTAINS(text, "Al L 4 [2J: Ask bob@x.org or ?EXEC:x@ ?X1F !PA");
    CHECK_CONTAINS(text, "!UN?HANGUP@");
    CHECK(reply().text.find_first_of("\x01\x03\x1B") == std::string::npos);
    CHECK(reply().to == name);
    const auto recalled =
        robot::recall(node::ReadTransaction{node.node}, reply(), {name, home_bbs});
    std::string sent = reply().text;
    node::take_codes(sent);
    CHECK_CONTAINS(recalled.our_words, robot::squeeze(sent));
}

TEST_CASE_METHOD(Mailroom, "netmail is not written in a set whose bytes would spell a code") {
    // In CP932 this letter ends in the byte of a bar.
    world.command(node, "Al",
                  GENERATE("SAY 1 ポ17",
                           "SAY 1 é@X\U000E0041"
                           "1F"));
    const std::string set = GENERATE("CP932", "CP437");
    ask("\x01"
        "CHRS: " +
        set + " 2\nCHAT 1");
    const std::string bytes = reply().charset.encode(reply().text).value();
    CHECK_CONTAINS(bytes, "Al: ");
    CHECK(bytes.find("|17") == std::string::npos);
    CHECK(bytes.find("@X1F") == std::string::npos);
}

TEST_CASE_METHOD(Mailroom, "echomail holds no BBS code, and its events keep the true name") {
    node.settings.news_echo = "CHESS";
    node.settings.bbs_name = "The |04 @CLS@ BBS";
    std::string all;
    std::string move;
    world.hub.reader = [&](const ftn::Message& each) {
        all += each.subject + each.text;
        move = each.subject.find("Move") != std::string::npos ? each.text : move;
    };
    REQUIRE(world.play(node, {1}, "e4", "Cy\\|17 @CLS@"));
    node.can_send = false;
    world.visit(node);
    for (const auto& sent : node.mailbox.outbox) {
        all += sent.packet;
    }
    node.can_send = true;
    world.visit(node);
    CHECK_CONTAINS(all, "e4 by Cy\\!17 ?CLS@");
    CHECK_CONTAINS(all, "Origin: ChessHive at The !04 ?CLS@ BBS");
    CHECK(all.find("|17") == std::string::npos);
    CHECK(all.find("@CLS@") == std::string::npos);
    const auto event = hive::read_event(move.substr(0, move.rfind('}') + 1), node.invite().hive);
    REQUIRE(event);
    CHECK(is_authentic(*event));
    CHECK(event->as<hive::MoveMade>()->player.name == "Cy\\|17 @CLS@");
}

}  // namespace
}  // namespace chesshive::sim
