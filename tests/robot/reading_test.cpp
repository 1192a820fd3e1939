// The robot reads what people write, and plays nothing else.
#include <regex>

#include "mailroom.hpp"
#include "modes/puzzle/puzzle.hpp"

namespace chesshive::sim {
namespace {

struct AtMoveFour : Mailroom {
    AtMoveFour() {
        play(1, "e4 e5 Nf3 Nc6 Bc4 Nf6");
        ask("BOARD 1");
    }

    std::string answer(const std::string& text) {
        return ask(answering() + "\001CHRS: UTF-8 4\n" + text, reply().subject.substr(0, 13));
    }
    std::string comments() { return tidy(world.command(node, "Zed", "CHAT 1").text); }
};

TEST_CASE_METHOD(AtMoveFour, "a move is found in an answer as people word it") {
    const std::string text = GENERATE(
        as<std::string>{}, "I play Ng5", "I'll play Ng5!", "Hi! I’d like to play Ng5, thanks.",
        "My move is 4. Ng5.", "my move: knight to g5", "Nice one, Bob. OK, I play Ng5. Watch f7!",
        "Let's try Ng5 here", "4. Ng5 (Fried Liver!)", "Ng5 (threatening Nxf7)",
        "Ng5 - the Fried Liver", "Ng5 thanks", "3...Nf6 4. Ng5", "3. Bc4 Nf6 4.Ng5 {sharp}",
        "MOVE 1 3...Nf6 4. Ng5", "<Ng5>", "MOVE 1 4. <Ng5>", "f3>g5", "|07MOVE 1 Ng5", "|15Ng5|07",
        "@X0FNg5", "Ng5 in game 1", "In game 1 I play Ng5",
        "\x1B[1;33mMOVE\x1B[1C1\x1B[CNg5\x1B[0m", "4 Ng5", "--- ChessHive wrote:\n> Game 1.\n\nNg5",
        "Ng5 :-)", "Ng5 <g>", "**Ng5**", "Hi, Ng5 please", "Ng5 is my move",
        "Ng5, attacking f7's pawn", "I play Ng5 because it attacks f7", "I move my knight to g5",
        "I play Ng5. If he blocks I win.", "Ng5 (not d4)", "My move is\nNg5", "Hi there\nNg5",
        "DIGEST ON\nNg5", "Ng5\n\n... Keep calm. Play h4.", "|03 CH> MOVE 1 d4\nNg5",
        "MOVE 1 Ng5" + std::string(2'000, ' '));
    CAPTURE(text);
    CHECK_CONTAINS(answer(text), "You played 4. Ng5 in game 1.");
    CHECK(plies(1) == 7);
}

TEST_CASE_METHOD(AtMoveFour, "a move that is only spoken of is not played") {
    const std::string text = GENERATE(
        "Should I play Ng5?", "I play Ng5?", "If he waits, I play Ng5", "I play Ng5 or d4",
        "I play Ng5, or d4", "I would not play Ng5", "I play Ng5 usually", "I played Ng5 once",
        "Ng5 is too sharp", "Ng5, I think, loses", "I play Ng5. No, wait, d4",
        "... d4 - best by test", "3...Bc5 4. Ng5", "4. Ng5 d5", "Ng5 d4 c3 a3", "Ng5?",
        "Ng5\nNo wait, I mean\nd4", "Do not play\nNg5", "If Bob agrees,\nI play Ng5.",
        "If Nf6,\nI play Ng5.", "Ideas:\nNg5\nd4", "Ng5\nOops, I meant d4",
        "I play Ng5 (only kidding)", "Ng5 (or d4)", "Ng5! What a blunder that would be.",
        "At the club, I play Ng5.", "Game 2:\nd4", " CH> You can vote in V1.\nd4", "Move 4: d4",
        "4: d4", " CH>   MOVE 1 4. Ng5", "Thanks!\n... Chess tip: castle early. Play d4!",
        "I cannot decide. Last night at the club our best player showed us\nNg5. I did not see "
        "why.",
        "I have been wondering all week whether the right idea here would be\nNg5",
        "I will make up my mind tomorrow, and if nobody has moved by noon then\nI play Ng5");
    CAPTURE(text);
    CHECK_LACKS(answer(text), "You played");
    CHECK(plies(1) == 6);
}

TEST_CASE_METHOD(AtMoveFour, "moves for other games go to those games") {
    const std::string text = GENERATE("I play Ng5. In game 2 I play d4.",
                                      "I play Ng5 in game 1 and d4 in game 2", "d4 (game 2)\nNg5");
    answer(text);
    CHECK(moves(1).ends_with("Ng5"));
    CHECK(moves(2) == "d4");
}

TEST_CASE_METHOD(AtMoveFour, "after a doubt, the move alone is enough") {
    CHECK_CONTAINS(answer("Ng5 looks tempting"), "you speak of Ng5");
    CHECK_CONTAINS(answer("Ng5"), "You played 4. Ng5");
}

TEST_CASE_METHOD(AtMoveFour, "a draw or a resignation that is only asked about is not wished for") {
    answer("Ng5");
    const std::string text =
        GENERATE("Draw?\n\nNo way.", "DRAW 1?", "Resign?\nNever!", "I will never\nresign");
    CHECK_LACKS(answer(text), "You are for");
    CHECK_CONTAINS(answer("I accept the draw."), "You are for a draw in game 1");
}

TEST_CASE_METHOD(Mailroom, "a name under a letter is no move") {
    play(1, "e4 d5");
    ask("BOARD 1", "", "Ed Long");
    CHECK_CONTAINS(ask(answering() + "Hello\n\nEd", "", "Ed Long"), "I found no command");
}

TEST_CASE_METHOD(AtMoveFour, "a number that could be a game's or a move's is asked about") {
    const std::string head = answering();
    CHECK_CONTAINS(ask(head + "4 d4"),
                   "Send MOVE 1 4. d4 for the first, or MOVE 4 d4 for the second");
    CHECK(plies(1) + plies(4) == 6);
    CHECK_CONTAINS(ask(head + "3 d4"), "You played 1. d4 in game 3");
    CHECK_CONTAINS(ask(head + "MOVE 4 d4"), "You played 1. d4 in game 4");
}

TEST_CASE_METHOD(AtMoveFour, "a bare move answers the one board that it fits") {
    ask("BOARD 1\nBOARD 2");
    const std::string head = answering();
    CHECK_CONTAINS(ask(head + "d4"), "more than one of the games");
    CHECK_CONTAINS(ask(head + "Ng5"), "You played 4. Ng5 in game 1");
}

TEST_CASE_METHOD(AtMoveFour, "a comment keeps its own words and no others") {
    const std::string start = "SAY 1 This opening has been played for four hundred years";
    const auto [text, kept, length] = GENERATE_COPY(table<std::string, std::string, int>({
        {start + ".\nNg5", "years.", 7},
        {start + "\nNg5", "years", 7},
        {start + " and more, by all\n1 Ng5", "by all", 7},
        {start + ", and\nstill puzzles us.\n\nAnn", "and still puzzles us.", 6},
        {start + ".\nAnn", "years.", 6},
        {start + " and more, by all\nMVOE 1 Ng5", "by all", 6},
        {start + ", mostly with\nNg5", "mostly with", 6},
        {start + ", often to a\ndraw", "often to a", 6},
        {"SAY 1 the key very-good-move, a well-made-plan",
         "the key very-good-move, a well-made-plan", 6},
        {"SAY what a position", "what a position", 6},
    }));
    CAPTURE(text);
    const std::string said = answer(text);
    CHECK(comments().ends_with(kept));
    CHECK(plies(1) == length);
    CHECK_LACKS(said, "That key");
    CHECK_LACKS(said, "for a draw");
}

TEST_CASE_METHOD(AtMoveFour, "what is left unread is named") {
    CHECK_CONTAINS(ask("MOVE 1 Ng5 " + std::string(1'000, 'x')), "longer than 1000 bytes");
    CHECK_CONTAINS(ask("SAY 1 " + std::string(1'500, 'x')), "the limit is 200");
    CHECK_CONTAINS(ask("Hi" + std::string(1'000, '\n') + "MOVE 1 Ng5"), "I read 1000 lines");
    CHECK_CONTAINS(ask("Hello\n-- \nMOVE 1 Ng5"), "below the dashes");
    CHECK(plies(1) == 6);
}

TEST_CASE_METHOD(Mailroom, "a key counts in a signature, and is never posted") {
    const std::string mailed = ask("PROTECT");
    std::smatch found;
    REQUIRE(std::regex_search(mailed, found, std::regex{"KEY (\\S+)"}));
    ask("KEY " + found.str(1));
    CHECK_CONTAINS(ask("MOVE 1 e4\n\n-- \nAnn\nKEY " + found.str(1)), "You played");
    ask("SAY 1 Hello (KEY:" + ascii_lower(found.str(1)) + ')');
    CHECK(tidy(world.command(node, "Zed", "CHAT 1").text).ends_with("Ann: Hello"));
}

TEST_CASE_METHOD(Mailroom, "a newcomer's second mail may be just a move") {
    const std::string first = GENERATE("Hello?", "", "GAMES");
    play(2, "e4");
    CHECK_CONTAINS(ask(first), "Legal moves: a5");
    const bool has_kludge = GENERATE(true, false);
    CHECK_CONTAINS(ask((has_kludge ? answering() : "") + "e5", "Re: " + reply().subject),
                   "You played 1...e5 in game 2");
}

TEST_CASE_METHOD(Mailroom, "a bare move answers a puzzle") {
    world.pass(7h);
    std::smatch found;
    const std::string shown = ask("PUZZLE");
    REQUIRE(std::regex_search(shown, found, std::regex{"puzzle of (\\S+):"}));
    const auto answer = modes::Puzzle::of_day(node::ReadTransaction{node.node},
                                              modes::PuzzleKind::Mate, found.str(1))
                            .value()
                            .answer();
    const auto line = modes::moves_in(answer);
    const bool has_kludge = GENERATE(true, false);
    std::string said;
    for (std::size_t index = 0; index < line.size(); index += 2) {
        said = ask((has_kludge ? answering() : "") + std::string{line[index]},
                   "Re: " + reply().subject);
    }
    CHECK_CONTAINS(said, "Solved");
    CHECK_CONTAINS(ask("PUZZLE", "", "Bob"), "Mate in");
    CHECK_CONTAINS(ask(answering() + answer, "", "Bob"), "Solved");
}

}  // namespace
}  // namespace chesshive::sim
