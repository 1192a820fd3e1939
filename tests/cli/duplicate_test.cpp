#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

TEST_CASE("`duplicate` draws four boards, with a ghost and the provisional end") {
    const std::string ghost = chesshive({"duplicate", "e2e4 d2d4 g8f6 d7d5 g1f3 g1f3 f6e4"}).output;
    CHECK_CONTAINS(ghost, "West to move.");
    CHECK_CONTAINS(ghost, "4 | .  .  .  . (P) .  .  . |    4 | .  .  .  . [n] .  .  . |");
    CHECK_CONTAINS(ghost, "SW: South and West");
    CHECK_CONTAINS(
        chesshive({"duplicate", "f3", "e4", "e5", "e6", "d4", "Nc3", "Qh4", "Bb4"}).output,
        "Checkmate (provisional). Won: East and West. Lost: North. Drew: South.");
}

TEST_CASE("`duplicate` names the board on which a move is illegal, and why") {
    const auto refused = chesshive({"duplicate", "--json", "e2e4 a2a3 e7e5 a7a6", "e4e5"});
    CHECK(refused.exit_code == 1);
    CHECK_CONTAINS(refused.errors,
                   "Move 5, in round 2, is wrong. North's e4e5 is illegal on NE (a "
                   "piece is in the way).");
    CHECK(Json::parse(refused.output)["error"] == "illegal");
    CHECK_LACKS(chesshive({"duplicate", "e2e4", "\x1B[2J"}).errors, "\x1B");
}

TEST_CASE("a saved game of Duplicate Chess goes on, and pgn-extract reads each board") {
    const Scratch scratch;
    update_file(scratch / "game.txt", chesshive({"duplicate", "--list", "f3 e4 e5 e6 d4"}).output);
    for (const auto* const board : {"nw", "NE", "sw", "se"}) {
        const auto pgn = chesshive(
            {"duplicate", "--file", scratch / "game.txt", "b1c3 d8h4 f8b4", "--pgn", board});
        update_file(scratch / "board.pgn", pgn.output);
        const auto read = run_program({{program_path("pgn-extract"), "-s", scratch / "board.pgn"}});
        CHECK_EMPTY(read.errors);
        CHECK_CONTAINS(read.output, "[Board \"" + ascii_upper(board));
    }
}

}  // namespace
}  // namespace chesshive::test
