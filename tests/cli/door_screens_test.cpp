// The door's screens, key by key, on a terminal of 80 by 24.
#include "door_caller.hpp"
#include "modes/puzzle/puzzle.hpp"

namespace chesshive::test {
namespace {

struct InTheDoor {
    std::string call(std::string_view awaited) {
        caller.emplace(Caller::Line::Pty);
        caller->start(sysop.command({"door", "--player", "Ann"}));
        return caller->press("", awaited);
    }

    std::string press(std::string_view keys, std::string_view awaited) {
        return caller->press(keys, awaited);
    }

    void play(const std::string& game, std::string_view moves) {
        for (const auto move : words(moves)) {
            sysop(
                {"move", game, std::string{move}, "--player", fmt::format("Player {}", ++players)});
        }
    }

    Sysop sysop;
    std::optional<Caller> caller;
    int players = 0;
};

TEST_CASE_METHOD(InTheDoor, "a call begins with what has happened, and remembers the game") {
    play("4", "d4 d5 c4");
    call("Welcome");
    press("2\r", "Game 2");
    press("e4\r", "You played");
    play("2", "e5");
    sysop({"say", "2", "Bold", "--player", "Bob"});
    const std::string screen = call("Player 4 answered your 1. e4 in game 2 with 1...e5.");
    CHECK_CONTAINS(screen, "On game 2, Bob: Bold");
    CHECK_CONTAINS(screen, "Enter plays in game 4");
    press("c", "somebody else must");
    press("/say So it is\r", "Your comment on game 2 is posted");
    press("\t", "Game 4 Black to move");
    CHECK_LACKS(call("No game waits for you"), "answered your");
}

TEST_CASE_METHOD(InTheDoor, "a move that is begun is for the board as it was") {
    call("Welcome");
    press("\r\x1B[A\r", "Now choose its square");
    play("1", "d4 d5");
    press("\x1B[A\r\r", "is not for the board as it stands");
    CHECK(sysop.json({"show", "1"})["plies"] == 2);
}

TEST_CASE_METHOD(InTheDoor, "the arrows choose a promotion") {
    play("1", "e4 f5 exf5 g6 fxg6 a6 g7 a5");
    call("Welcome");
    const std::string up = "\x1B[A";
    const std::string right = "\x1B[C";
    press('\r' + up + up + up + up + up + up + right + right + '\r' + up + right + '\r',
          "> gxh8=Q");
    CHECK_LACKS(press(right, "> gxh8="), "gxh8=Q");
    CHECK_LACKS(press("\r", "You played 5. gxh8="), "gxh8=Q");
}

TEST_CASE_METHOD(InTheDoor, "lists have pages, and games are watched from one") {
    sysop.configure("min_active_games = 31\nmax_active_games = 31");
    sysop({"run"});
    call("Welcome");
    CHECK_LACKS(press("g", "Games, page 1"), " 16 ");
    press("n", "16 White to move");
    press("\x1B[6~", "T1 White to move");
    press("\r", "Game 31");
    press("xqw", "Watching, page 1");
    press("\x1B[B\r", "You are watching game 2.");
    press("\r", "no longer watching game 2");
}

TEST_CASE_METHOD(InTheDoor, "a caller joins a team, votes, talks to it and offers a draw") {
    call("Welcome");
    press("v\x1B[B\r", "Press J to join");
    press("j", "Which side");
    press("w", "You play for White");
    press("e4\r", "Votes: e4 (1). Yours: e4");
    press("t", "Your team's talk");
    press("Say we push\r", "Ann to the white team: Say we push");
    CHECK_LACKS(press("\t", "Talk about game T1"), "we push");
    press(std::string(201, 'a') + '\r', "the limit is 200");
    press("\b\r", "is posted");
    press("op\r", "very short");
    press("\r", "Ann: op");
    press("\r=", "Be for a draw");
    press("d", "A draw is proposed.");
}

TEST_CASE_METHOD(InTheDoor, "the puzzle is solved on its board") {
    sysop({"run"});
    const Json today = sysop.json({"puzzle"});
    const auto answer =
        modes::puzzle_at(*chess::Position::from_fen(today["fen"].get<std::string>()))
            .value()
            .answer();
    const auto moves = modes::moves_in(answer);
    call("Welcome");
    press("p", "Mate in");
    for (std::size_t index = 0; index < moves.size(); index += 2) {
        press(std::string{moves[index]} + '\r',
              index + 1 < moves.size() ? "Right so far" : "Solved");
    }
    CHECK(sysop.json({"puzzle"})["solved_by"] == 1);
}

TEST_CASE_METHOD(InTheDoor, "the puzzle screen turns to the other kind, and to earlier days") {
    sysop({"run"});
    const Json first = sysop.json({"puzzle", "piece"});
    const auto position = *chess::Position::from_fen(first["fen"].get<std::string>());
    const auto answer = modes::puzzle_at(position, modes::PuzzleKind::Piece).value().answer();
    sysop.now += std::chrono::hours{24};
    sysop({"run"});
    call("Welcome");
    press("p", "Mate in");
    press("\t", "Win a piece in");
    press("<", first["day"].get<std::string>());
    press(std::string{modes::moves_in(answer).front()} + '\r', "Right so far");
    press("y", "Its answer");
    press(">", format_day(utc_day(sysop.now)));
}

TEST_CASE("mail that is chosen in the door goes to the caller's real name") {
    Sysop sysop;
    write_file(sysop.scratch / "DOOR32.SYS", "0\n0\n0\nBBS\n1\nAnn Lee\nQueenie\n10\n60\n0\n1\n");
    const auto visit = run_program({sysop.command({"door", sysop.scratch.path()}), "1\re4\rxda"});
    CHECK_CONTAINS(visit.output, "at once about the shared games is on");
    for (const auto line : split(visit.output, '\n')) {
        CHECK(cut(line, '\r').first.size() < 80);
    }
    sysop({"move", "1", "e5", "--player", "Bob"});
    sysop({"run"});
    const auto mail = sysop.send();
    REQUIRE(mail.size() == 1);
    CHECK(mail[0].to == "Ann Lee");
    CHECK(mail[0].recipient == Sysop::boss);
    CHECK_CONTAINS(mail[0].text, "Bob answered your 1. e4");
}

}  // namespace
}  // namespace chesshive::test
