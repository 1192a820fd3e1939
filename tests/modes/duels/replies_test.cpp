// Replies as people write them, from somebody who has two duels. None is ever for the wrong one.
#include <boost/algorithm/string/replace.hpp>

#include "mail_player.hpp"
#include "support/tables.hpp"

namespace chesshive::sim {
namespace {

// Ann is Black, and is to move against both Bob and Dee.
struct TwoDuels : DuelAlone {
    explicit TwoDuels(std::string_view scene = "board") {
        obeyed("Ann", "VOTE V1 a3");
        bobs_game = begin_against("Bob Smith", "e4 e6");
        dees_game = begin_against("Dee Knight", "d4 d5");
        if (scene.starts_with("digest")) {
            ann.reply(latest_mail(), "DIGEST ON");
        }
        latest_mail();
        if (scene == "offer") {
            obeyed("Bob Smith", "DRAW Ann");
        }
        obeyed("Bob Smith", "MOVE Ann d4");
        world.pass(1h);
        obeyed("Dee Knight", "MOVE Ann c4");
        world.pass(scene.starts_with("digest") ? 24h : 1h);
        mail = ann.read().at(0);
    }

    std::string begin_against(const std::string& name, std::string_view moves) {
        std::string id = challenge(name, "Ann WHITE");
        obeyed("Ann", "ACCEPT " + id);
        obeyed(name, "MOVE " + id + ' ' + std::string{words(moves)[0]});
        obeyed("Ann", "MOVE " + id + ' ' + std::string{words(moves)[1]});
        return id;
    }

    ftn::Message latest_mail() {
        ann.write("STATS", "Chess");
        world.pass(1h);
        return ann.read().back();
    }

    std::string answer_to(const std::string& text, const std::string& subject = "") {
        subject.empty() ? ann.reply(mail, text) : ann.write(text, subject);
        world.visit(world.arbiter());
        const auto answers = ann.read();
        REQUIRE(answers.size() == 1);
        answer = answers[0];
        return tidy(answer.text);
    }

    // "-" if nothing has changed.
    std::string change_in(const std::string& id) {
        const Json now = game(id);
        const std::string move =
            now["moves"].size() > 3 ? now["moves"][3]["san"].get<std::string>() : "";
        const std::string offer = now["duel"]["draw_offered_by"] == "black" ? "=" : "";
        const std::string change =
            now["status"] == "active" ? move + offer : now["status"].get<std::string>();
        return change.empty() ? "-" : change;
    }

    MailPlayer ann{world, world.arbiter(), "Ann"};
    std::string bobs_game;
    std::string dees_game;
    ftn::Message mail{ftn::Charset::cp437()};
    ftn::Message answer{ftn::Charset::cp437()};
};

TEST_CASE("each reply of the table does what its writer meant, or asks") {
    for (const auto& row : test::read_table("replies.tsv")) {
        TwoDuels hive{row.at(0)};
        std::string text = boost::replace_all_copy(row.at(1), "\\n", "\n");
        boost::replace_all(text, "DEES-ID", hive.dees_game);
        const std::string answer = hive.answer_to(text);
        CAPTURE(row.at(0), text, answer);
        CHECK(hive.change_in(hive.bobs_game) == row.at(2));
        CHECK(hive.change_in(hive.dees_game) == row.at(3));
        CHECK_CONTAINS(answer, row.at(4));
    }
}

TEST_CASE("the mail of a move is one screen from the player's side, and its receipt eight lines") {
    TwoDuels hive{"offer"};
    CHECK_CONTAINS(hive.mail.subject, "Bob Smith played 2. d4");
    CHECK_CONTAINS(hive.mail.text, "h  g  f  e  d  c  b  a");
    CHECK(lines_of(hive.mail) <= 24);
    CHECK_CONTAINS(hive.answer_to("d5\n\nSee you on Friday"), "MOVE Dee Knight 2...");
    CHECK(lines_of(hive.answer) <= 8);
}

TEST_CASE("somebody who declines a draw still has the move, and their opponent is told") {
    TwoDuels hive{"offer"};
    hive.answer_to("decline");
    CHECK(hive.game(hive.bobs_game)["duel"]["draw_offered_by"].is_null());
    CHECK_CONTAINS(hive.mail_to("Bob Smith").back(), "Ann has declined your offer of a draw");
    CHECK_CONTAINS(hive.refused("Bob Smith", "DRAW Ann"), "has declined a draw on this move");
    CHECK_CONTAINS(hive.answer_to("accept"), "no open challenge");
    CHECK(hive.change_in(hive.bobs_game) == "-");
}

TEST_CASE("a late ACCEPT of a challenge accepts no draw") {
    TwoDuels hive{"offer"};
    CHECK_CONTAINS(hive.refused("Ann", "ACCEPT " + hive.bobs_game), "To accept that, give DRAW");
    CHECK(hive.change_in(hive.bobs_game) == "-");
}

TEST_CASE("a name that fits two games is asked about, unless the mail answers one of them") {
    TwoDuels hive;
    const std::string second = hive.begin_against("Bob Smith", "c4 c5");
    hive.obeyed("Bob Smith", "MOVE " + second + " g3");
    CHECK_CONTAINS(hive.refused("Ann", "RESIGN Bob"), "more than one of your games");
    CHECK_CONTAINS(hive.told("Ann", "INBOX"), "Bob Smith (" + second.substr(0, 6));
    hive.world.pass(1h);
    hive.ann.read();
    hive.answer_to("MOVE Bob Nf6");
    CHECK(hive.change_in(hive.bobs_game) == "Nf6");
    CHECK(hive.change_in(second) == "-");
}

TEST_CASE("a name is not taken for another game when the one that is answered has ended") {
    TwoDuels hive;
    const std::string second = hive.begin_against("Bob Smith", "c4 c5");
    hive.obeyed("Bob Smith", "RESIGN " + hive.bobs_game);
    hive.world.pass(1h);
    const auto result = hive.ann.read().back();
    CHECK(lines_of(result) <= 24);
    CHECK_CONTAINS(hive.answer_to("RESIGN Bob"), "more than one of your games");
    CHECK(hive.change_in(second) == "-");
    hive.mail = result;
    CHECK_CONTAINS(hive.answer_to("REMATCH"), "You have challenged Bob Smith");
}

TEST_CASE("the name of an opponent whose game has ended points at no other game") {
    TwoDuels hive;
    hive.obeyed("Dee Knight", "RESIGN Ann");
    hive.world.pass(1h);
    hive.ann.read();
    CHECK_CONTAINS(hive.answer_to(GENERATE("I resign against Dee", "Dee:\nNc6")),
                   "Which do you mean?");
    CHECK(hive.change_in(hive.bobs_game) == "-");
}

TEST_CASE("the writer's own name is no opponent's, and a challenge takes no move") {
    TwoDuels hive;
    hive.obeyed("Ann", "MOVE Dee e6");
    hive.challenge("Ann Good", "Ann");
    hive.world.pass(1h);
    hive.ann.read();
    hive.answer_to("INBOX");
    hive.mail = hive.answer;
    hive.answer_to("ChessHive wrote to Ann:\n\nNc6\n\n(Ann)");
    CHECK(hive.change_in(hive.bobs_game) == "Nc6");
}

TEST_CASE("a name with both a challenge and an offer of a draw is asked about") {
    TwoDuels hive{"offer"};
    const std::string id = hive.challenge("Bob Smith", "Ann");
    CHECK_CONTAINS(hive.refused("Ann", "DECLINE Bob"), "more than one of your games");
    CHECK_CONTAINS(hive.told("Ann", "INBOX"), "Bob Smith (" + id.substr(0, 6));
}

TEST_CASE("a subject that speaks of another game is asked about") {
    TwoDuels hive;
    const std::string code = hive.mail.subject.substr(0, 13);
    CHECK_CONTAINS(hive.answer_to("resign", "Re: " + code + "game " + hive.dees_game),
                   "Which do you mean?");
    hive.answer_to("Nf6", code + "MOVE Dee Nf6");
    CHECK(hive.change_in(hive.bobs_game) == "-");
    CHECK(hive.change_in(hive.dees_game) == "Nf6");
}

TEST_CASE("news that a digest has no room for is in the inbox") {
    TwoDuels hive{"digest"};
    hive.answer_to("MOVE Bob d5\nMOVE Dee e6");
    for (int number = 10; number < 40; ++number) {
        const std::string name = "Rival " + std::to_string(number);
        hive.obeyed(name, "WITHDRAW " + hive.challenge(name, "Ann"));
    }
    hive.world.pass(24h);
    hive.mail = hive.ann.read().at(0);
    CHECK_CONTAINS(hive.mail.text, "more. INBOX has them");
    const std::string rest = hive.answer_to("INBOX");
    CHECK_CONTAINS(rest, "Rival 10");
    CHECK_LACKS(rest, "Rival 39");
}

TEST_CASE("the news of one run comes in one mail, unless that would be too long") {
    TwoDuels hive;
    const int count = GENERATE(3, 50);
    for (int number = 10; number < 10 + count; ++number) {
        const std::string name = "Rival " + std::to_string(number);
        hive.obeyed(name, "WITHDRAW " + hive.challenge(name, "Ann"));
    }
    hive.ann.reply(hive.mail, "d5");
    hive.world.visit(hive.world.arbiter());
    const auto mails = hive.ann.read();
    CHECK(mails.size() == (count == 3 ? 1 : 2));
    CHECK(mails.at(0).text.starts_with("You played"));
}

TEST_CASE("questions, refusals and receipts of one run share a mail with its news") {
    TwoDuels hive;
    hive.obeyed("Gus", "WITHDRAW " + hive.challenge("Gus", "Ann"));
    hive.ann.reply(hive.mail, "d5");
    hive.ann.write("PLAYERS", "Who is there?");
    hive.ann.reply(hive.mail, "CHALLENGE Ann");
    hive.world.visit(hive.world.arbiter());
    const auto mails = hive.ann.read();
    REQUIRE(mails.size() == 1);
    for (const char* const part : {"You played", "Last seen", "against yourself", "Gus"}) {
        CHECK_CONTAINS(tidy(mails[0].text), part);
    }
}

TEST_CASE("answers that are too long for one mail are parted under the gates' size") {
    TwoDuels hive;
    for (int count = 0; count < 3; ++count) {
        hive.ann.write(join(std::vector<std::string>(8, "HELP DUELS"), "\n"), "Chess");
    }
    hive.world.visit(hive.world.arbiter());
    const auto mails = hive.ann.read();
    CHECK(mails.size() > 1);
    for (const auto& each : mails) {
        CHECK(each.text.size() < 16'000);
    }
}

TEST_CASE("an INBOX that anyone could have sent leaves the news in the inbox, and mails it once") {
    TwoDuels hive;
    const bool is_proved = GENERATE(false, true);
    hive.obeyed("Gus", "WITHDRAW " + hive.challenge("Gus", "Ann"));
    const std::string answer = hive.answer_to("INBOX", is_proved ? "" : "Chess");
    CHECK(answer.find("Gus") == answer.rfind("Gus"));
    CHECK_CONTAINS(answer, "Gus");
    CHECK((hive.inbox("Ann", "news").find("Gus") == std::string::npos) == is_proved);
}

TEST_CASE("a held move keeps its offer of a draw") {
    TwoDuels hive;
    CHECK_CONTAINS(hive.answer_to("MOVE Dee Nf6 (=)", "Chess"), "reply to this mail with YES");
    hive.mail = hive.answer;
    hive.answer_to("YES");
    CHECK(hive.change_in(hive.dees_game) == "Nf6=");
}

TEST_CASE("STOP ends the mail about moves, and a request to be deleted reaches the sysop") {
    TwoDuels hive{GENERATE("board", "digest")};
    hive.answer_to("Please delete my account");
    CHECK_CONTAINS(hive.world.arbiter().log.warnings, "asks ChessHive to delete their account");
    hive.answer_to("stop");
    hive.obeyed("Ann", "MOVE Bob d5");
    hive.obeyed("Bob Smith", "MOVE Ann e5");
    hive.world.pass(20h);
    CHECK(hive.ann.read().empty());
    hive.world.pass(34h);
    CHECK_CONTAINS(hive.ann.read().at(0).text, "Your time is running out");
}

TEST_CASE("a subject is no command where the text has one, or where it is the robot's own") {
    TwoDuels hive;
    CHECK(hive.answer_to("VOTE V1 e4", "move").starts_with("You voted for 1. e4"));
    CHECK(hive.answer_to("d5", hive.mail.subject).starts_with("You played 2...d5"));
}

}  // namespace
}  // namespace chesshive::sim
