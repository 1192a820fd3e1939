// The digest, and mail at once.
#include "mailroom.hpp"
#include "robot/unasked.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(Mailroom, "a digest leads with the furthest board, and a bare move answers it") {
    node.runs_when_idle = true;
    ask_proved("DIGEST ON\nMOVE 4 e4");
    play(4, "e5");
    play(2, "d4 d5 c4");
    world.command(node, "Bob", "SAY 4 A classic");
    world.command(node, "Bob", "VOTE V1 e4");
    world.command(node, "Player 3", "DRAW 4");
    const auto mail = mail_within(24h + 10min);
    REQUIRE(mail.size() == 1);
    const std::string digest = tidy(mail[0].text);
    CHECK_CONTAINS(digest, "Game 2. Black to move.");
    const bool has_kludge = GENERATE(true, false);
    CHECK_CONTAINS(ask((has_kludge ? answering() : "") + "e6", "Re: " + mail[0].subject),
                   "You played 2...e6 in game 2");
    CHECK_CONTAINS(digest, "answered your 1. e4 in game 4 with 1...e5.");
    CHECK_CONTAINS(digest, "On game 4, Bob: A classic");
    CHECK_CONTAINS(digest, "A draw is proposed in game 4. To agree, send DRAW 4.");
    CHECK_CONTAINS(digest, "Game V1 Anyone's vote due now 2026-02-03 00:00 UTC");

    const std::string later = tidy(mail_within(4 * 24h).back().text);
    CHECK_CONTAINS(later, "Game 4 will be abandoned unless somebody moves by 2026-02-09");
    CHECK_CONTAINS(later, "A draw is proposed");
    CHECK_LACKS(later, "answered your");
    CHECK_LACKS(later, "On game 4");
}

TEST_CASE_METHOD(Mailroom, "a ballot does not wait for somebody who has voted") {
    ask_proved("DIGEST ON\nWATCH V1");
    CHECK_CONTAINS(mail_within(36h).at(0).text, "Your vote");
    ask("VOTE V1 e4");
    CHECK_LACKS(mail_within(13h).at(0).text, "Your vote");
}

TEST_CASE_METHOD(Mailroom, "what concerns a player comes at once, in one mail") {
    ask_proved("NOTIFY ON\nMOVE 1 f3\nMOVE 2 e4\nVOTE V1 d4");
    play(3, "c4");
    CHECK(mail_within(1h).empty());

    play(1, "e5 g4 Qh4");
    play(2, "c5");
    const auto mail = mail_within(1h);
    REQUIRE(mail.size() == 1);
    CHECK_CONTAINS(tidy(mail[0].text), "Game 1 has ended. Checkmate: Black wins.");
    CHECK_CONTAINS(tidy(mail[0].text), "answered your 1. e4 in game 2 with 1...c5.");
    CHECK_LACKS(mail[0].text, "game 3");

    world.command(node, "Player 7", "DRAW 2");
    CHECK_CONTAINS(mail_within(1h).at(0).text, "A draw is proposed in game 2.");
    CHECK_CONTAINS(mail_within(30h).at(0).text, "The ballot in game V1 chose 1. d4.");
    CHECK_CONTAINS(ask(answering() + "d5"), "You voted for 1...d5");

    ask_proved("NOTIFY OFF");
    CHECK(mail_within(48h).empty());
}

TEST_CASE_METHOD(Mailroom, "mail at once is capped, and what is held back comes the next day") {
    ask_proved("NOTIFY ON\nWATCH 1");
    std::vector<ftn::Message> mail;
    for (const auto move : words("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7")) {
        play(1, move);
        std::ranges::copy(mail_within(1h), std::back_inserter(mail));
    }
    REQUIRE(mail.size() == robot::alerts_per_day);
    CHECK_CONTAINS(mail.back().text, "That is all such mail for today");
    CHECK_CONTAINS(tidy(mail_within(24h).at(0).text), "5...Be7 in game 1, the last of 2 new moves");
}

}  // namespace
}  // namespace chesshive::sim
