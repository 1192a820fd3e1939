#include <regex>

#include "mailroom.hpp"
#include "node/players/sign_in.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(Mailroom, "a move is found however it is written") {
    const std::string text = GENERATE(
        "MOVE 3 e4", "move #3 1.e4", "3 e4", "#3: 1. e2-e4", "%move game 3 E4", "Move: 3, e4.",
        "\n\n\tMOVE\t3\t e4  \n\n", "Hi there,\n\nplease move 3 e4, thanks!\n\nLove,\nJames",
        "\"MOVE 3 e4\"", "move#3 e4", "games; move 3 e4", "Game 3: e4",
        " AB> MOVE 3 d4\n> MOVE 3 c4\n AB>> 3 f4\nMOVE 3 e4\n... Move along\n-- \nMOVE 3 e5",
        "MOVE 3 e4\n--- GoldED\n * Origin: Top BBS (999:2/115)");
    CAPTURE(text);
    const std::string said = ask(text);
    CHECK_CONTAINS(said, "You played 1. e4 in game 3.");
    CHECK_LACKS(said, "understand");
    CHECK(plies(3) == 1);
}

TEST_CASE_METHOD(Mailroom,
                 "a first reply has the board, the moves left and the line to send next") {
    const std::string first = send(letter("MOVE 3 e4", "move 3 e4"));
    CHECK_CONTAINS(first, "Welcome to ChessHive, Ann");
    CHECK_CONTAINS(first, "  4 | .  .  . [P] .  .  .  . |");
    CHECK_CONTAINS(first, "\n  MOVE 3 1...<your move>\n");
    CHECK_CONTAINS(first, "Moves left today: 1 of 2. They reset at 2026-02-03 00:00 UTC.");
    CHECK_LACKS(first, "illegal");
    CHECK_LACKS(first, "\n\n\n");

    const std::string second = ask("", "TOP");
    CHECK_LACKS(second, "Welcome");
    CHECK_CONTAINS(second, "MOVE 3 1...<your move>");
}

TEST_CASE_METHOD(Mailroom, "each command that tells, tells") {
    ask("MOVE 3 e4");
    const auto [command, part] = GENERATE(table<std::string, std::string>({
        {"games", "Game 3: Black to move, open to you. Last: 1. e4 by Ann"},
        {"GAMES OPEN", "Open to you today: 3, 1, 2, 4 and 5."},
        {"fen 3", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"},
        {"WHO", "with their moves: 1. Ann at 999:2/115 (1)"},
        {"who 3", "For White in game 3: Ann at 999:2/115 (1) For Black: nobody yet."},
        {"board 3", "Legal moves: a5 a6"},
        {"history #3", "1. e4 by Ann at 999:2/115"},
        {"pgn 3", "[Event \"ChessHive game 3\"]"},
        {"stats", "Favourite piece: pawn"},
        {"top", "Most moves 1. 1 Ann"},
        {"%HELP", "DIGEST ON"},
        {"board 77", "There is no game 77"},
        {"move 3 Nf7", "is illegal: one of your own pieces stands there"},
        {"MVOE 3 e5", "The nearest command is: MOVE 3 e4"},
        {"histroy 3", "The nearest command is: HISTORY 3"},
        {"play 3 e5", "The nearest command is: MOVE"},
        {"DIGEST maybe", "DIGEST ON, or DIGEST OFF"},
        {"e5", "Which game"},
        {"Top of the morning to you all", "I found no command"},
    }));
    CHECK_CONTAINS(ask(command), part);
}

TEST_CASE_METHOD(Mailroom, "only an ANSI board holds escapes") {
    CHECK_CONTAINS(send(letter("BOARD 1 ANSI")), "\x1B[0;");
    CHECK_LACKS(send(letter("MOVE 1 \x1B[2J\nBOARD 1", "", "\x1B[2JAnn")), "\x1B");
}

TEST_CASE_METHOD(Mailroom, "a bare move answers the board that it replies to, as that stood") {
    ask("BOARD 2");
    const bool has_kludge = GENERATE(true, false);
    const std::string head = has_kludge ? "\x01REPLY: " + *reply().msgid + '\n' : "";
    const std::string subject = has_kludge ? "my move" : "Re: " + reply().subject;
    CHECK_CONTAINS(ask(head + " CH> MOVE 2 1. <your move>\nNf3", subject),
                   "played 1. Nf3 in game 2");
    CHECK_CONTAINS(ask(head + "e5", subject, "Bob"), "is not for the board as it stands");
}

TEST_CASE_METHOD(Mailroom, "a name is answered in the character set that it came in") {
    const auto [chrs, bytes, name] = GENERATE(table<std::string, std::string, std::string>({
        {"CP437 2", "J\x94rg", "Jörg"},
        {"LATIN-1 2", "J\xF6rg", "Jörg"},
        {"CP866 2", "\x8D\xA8\xAD\xA0", "Нина"},
        {"UTF-8 4", "Нина", "Нина"},
    }));
    CHECK_CONTAINS(ask("\x01"
                       "CHRS: " +
                           chrs + "\nMOVE 1 e4",
                       "", bytes),
                   "by " + name);
    CHECK(reply().charset.label() == chrs);
}

TEST_CASE_METHOD(Mailroom, "robots, bounces and receipts are neither obeyed nor answered") {
    auto message = GENERATE_REF(
        letter("MOVE 1 e4", "", "AreaFix"), letter("MOVE 1 e4", "", "chess hive"),
        letter("MOVE 1 e4", "", "MAILER-DAEMON@gate"), letter("MOVE 1 e4", "", "Netmail Tracker"),
        letter("MOVE 1 e4", "Undeliverable mail"),
        letter("\x01"
               "FLAGS IRR\nMOVE 1 e4"),
        letter("\x01PID: ChessHive\nMOVE 1 e4", "", "Schach"));
    CHECK(send(message).empty());
    message = letter("MOVE 1 e4");
    message.attributes |= ftn::attribute::is_receipt;
    CHECK(send(message).empty());
    CHECK(plies(1) == 0);
}

TEST_CASE_METHOD(Mailroom, "a subject is never quoted or logged") {
    const std::string subject = GENERATE("HUNTER2", "MOVE 1 HUNTER2", "BAORD HUNTER2", "%HUNTER2");
    const std::string said = ask("GAMES", subject);
    CHECK_LACKS(said + reply().subject + node.log.notes, "HUNTER2");
}

TEST_CASE_METHOD(Mailroom, "replies and commands are capped, and the sender is told") {
    std::string many;
    for (int count = 0; count < 30; ++count) {
        many += "HELP\n";
    }
    CHECK_CONTAINS(ask(many), "I obey 20 commands in a message");
    CHECK(reply().text.size() < 16'000);

    node.settings.replies_per_day = 2;
    CHECK_CONTAINS(ask("HELP"), "my last reply to you today");
    CHECK(ask("MOVE 1 e4").empty());
    CHECK(plies(1) == 1);
    world.pass(24h);
    CHECK(!ask("HELP").empty());
}

TEST_CASE_METHOD(Mailroom, "from its first use a key is needed, and it can be mailed again") {
    const std::string mailed = ask("protect");
    std::smatch found;
    REQUIRE(std::regex_search(mailed, found, std::regex{"KEY (\\S+)"}));
    const std::string key = found[1];
    CHECK_CONTAINS(ask("STATS"), "no statistics");
    CHECK_CONTAINS(ask("key " + ascii_lower(key)), "each message in your name needs it");

    for (const auto& forged : {"MOVE 1 e4"s, "KEY AAAA-AAAA-AAAA\nMOVE 1 e4"s,
                               " CH> KEY " + key + "\nUNPROTECT\nMOVE 1 e4"}) {
        CHECK_CONTAINS(ask(forged), "Your name is protected");
    }
    CHECK(plies(1) == 0);
    CHECK_LACKS(ask("\x01REPLYADDR eve@example.org\n\x01REPLYTO 999:6/6 Eve\nPROTECT"), key);
    CHECK_CONTAINS(ask("PROTECT"), key);

    CHECK_CONTAINS(ask("MOVE 1 e4", key), "You played");
    CHECK_LACKS(ask("MOVE 2 e4 KEY " + key) + node.log.notes, key);
    CHECK(plies(2) == 1);
}

TEST_CASE_METHOD(Mailroom, "LOGIN mails a link that signs its reader in") {
    CHECK_CONTAINS(ask("LOGIN"), "no live pages");
    node.settings.web_url = "https://bbs.example.org/chess";
    const std::string mailed = ask("LOGIN");
    std::smatch found;
    REQUIRE(std::regex_search(mailed, found, std::regex{"/chess/login\\?token=(\\S+)"}));
    node::WriteTransaction update{node.node};
    CHECK(session_holder(update, open_session(update, found.str(1)).value()) ==
          hive::Player{"Ann", home_bbs});
}

TEST_CASE_METHOD(Mailroom, "a ban covers a name or a whole address") {
    node.store.mail_users.ban({home_bbs, "ANN"});
    CHECK_CONTAINS(ask("MOVE 1 e4"), "closed this node to you");
    CHECK(ask("MOVE 1 e4").empty());
    CHECK_CONTAINS(ask("MOVE 1 e4", "", "Bob"), "You played");
    node.store.mail_users.ban({home_bbs, ""});
    world.pass(24h);
    CHECK_CONTAINS(ask("MOVE 2 e4", "", "Bob"), "closed");
}

TEST_CASE_METHOD(Mailroom, "a digest comes once a day, with what waits and what was won") {
    ask_proved("DIGEST ON\nWATCH 2");
    REQUIRE(world.play(node, {1}, "f3", "Bob"));
    ask("MOVE 1 e5");
    REQUIRE(world.play(node, {1}, "g4", "Cy"));
    REQUIRE(world.play(node, {1}, "Qh4", "Di"));
    world.hub.netmail.clear();
    world.pass(36h);
    REQUIRE(world.hub.netmail.size() == 1);
    const std::string digest = tidy(reply().text);
    CHECK_CONTAINS(digest, "Game 2 Anyone's move");
    CHECK_CONTAINS(digest, "Game 1 has ended. Checkmate: Black wins. You had a part in the win");
    CHECK_CONTAINS(digest, "Moves left today: 2 of 2");

    ask_proved("UNWATCH 2");
    world.pass(24h);

    CHECK_LACKS(world.hub.netmail.at(1).text, "has ended");
    ask_proved("digest off");
    world.pass(48h);
    CHECK(world.hub.netmail.size() == 1);
}

}  // namespace
}  // namespace chesshive::sim
