#include "modes/puzzle/puzzle.hpp"
#include "../modes_fixtures.hpp"
#include "base/process.hpp"
#include "engine/notation.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

using modes::Puzzle;

// Either rook cuts the king off, and the other mates.
constexpr std::string_view ladder = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1";

Puzzle todays(Station& station, modes::PuzzleKind puzzle_kind = modes::PuzzleKind::Mate) {
    return Puzzle::latest(node::ReadTransaction{station.node}, puzzle_kind, 1).at(0);
}

struct WithFile : Three {
    WithFile() {
        update_file(
            scratch / "mates.pgn",
            "\xEF\xBB\xBF[Event \"Bad\"]\r\n\r\n1. e5 *\r\n\r\n[Event \"Good\"]\r\n[FEN \"" +
                std::string{ladder} + "\"]\r\n\r\n*\r\n");
        *std::ranges::find(world.arbiter().settings.modes, modes::puzzles_id, &node::Mode::name) =
            std::make_shared<modes::Puzzles>(scratch / "mates.pgn");
        world.pass(33h);
        REQUIRE(todays(world[2]).position.fen() == ladder);
    }

    test::Scratch scratch;
};

TEST_CASE("stockfish finds the same mate in each of our own puzzles") {
    const std::string text = render::Templates{}.file("puzzles.txt");
    Dialogue stockfish{{{test::program_path("stockfish")}}};
    std::map<int, int> counts;
    for (const auto fen : split(trim(text), '\n')) {
        if (fen.starts_with('#')) {
            continue;
        }
        CAPTURE(fen);
        const int moves = modes::puzzle_at(*chess::Position::from_fen(fen)).value().moves;
        stockfish.say("position fen " + std::string{fen} + "\ngo mate " + std::to_string(moves));
        std::string last;
        for (std::string line; !line.starts_with("bestmove"); line = *stockfish.hear()) {
            last = line;
        }
        CHECK_CONTAINS(last, "score mate " + std::to_string(moves) + " ");
        ++counts[moves];
    }
    CHECK(std::min({counts[1], counts[2], counts[3]}) >= 20);
}

TEST_CASE("stalemate is no mate") {
    CHECK(modes::puzzle_at(*chess::Position::from_fen("k7/8/1K6/8/8/8/8/6B1 w - - 0 1")) ==
          std::nullopt);
}

TEST_CASE_METHOD(WithFile, "any move that forces mate is right, and the defence is played") {
    CHECK_CONTAINS(refused("Ann", "SOLVE Kf2", 1), "Try again");
    CHECK_CONTAINS(refused("Ann", "SOLVE Qh5", 1), "illegal");
    CHECK(obeyed("Ann", "SOLVE Ra7", 1) == "Right so far: 1. Ra7 Kg8");
    CHECK_CONTAINS(refused("Ann", "SOLVE Rbb7", 1), "Try again");
    CHECK_CONTAINS(refused("Ann", "SOLVE Rb7", 1), "ambiguous");
    CHECK_CONTAINS(obeyed("Ann", "SOLVE 2. Rb8#", 1), "Solved: 1. Ra7 Kg8 2. Rb8#");
    CHECK_CONTAINS(obeyed("Bob", "solve 1.Rb7 Kg8 2.Ra8", 2), "Solved");
    CHECK_CONTAINS(obeyed("Cy", "SOLVE b1b7, a2a8"), "Solved");
    CHECK_CONTAINS(obeyed("Cy", "SOLVE Ra7 Rb8"), "credit already");
    world.pass(3h);
    const auto boards = node::ReadTransaction{world[2].node}.leaderboards(10).of_modes;
    CHECK(boards.at("puzzles").size() == 3);
    REQUIRE(boards.at("puzzles_first").size() == 1);
    CHECK(boards.at("puzzles_first")[0].player.name == "Ann");
}

TEST_CASE_METHOD(WithFile, "an answer is shown the next day, and then earns nothing") {
    const auto puzzle = todays(world[1]);
    CHECK(told("Ann", "PUZZLE", 1).find(puzzle.answer()) == std::string::npos);
    world.pass(31h);
    CHECK(todays(world[1]).position.fen() != ladder);
    CHECK_CONTAINS(told("Ann", "PUZZLE", 1), puzzle.answer());
    CHECK_CONTAINS(obeyed("Ann", "SOLVE " + puzzle.name + " Ra7 Rb8", 1), "no credit");
    CHECK_CONTAINS(refused("Ann", "SOLVE 2020-01-01 e4", 1), "no puzzle here for 2020-01-01");
}

TEST_CASE_METHOD(Alone, "a finished game of the hive gives a puzzle, once") {
    int ply = 0;
    for (const auto move : words("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#")) {
        REQUIRE(world.play(world[0], {2}, move, "Player " + std::to_string(++ply)));
    }
    world.pass(31h);
    CHECK(todays(world[0]).source == "game 2");
    CHECK(todays(world[0]).answer() == "1. Bxf7+ Ke7 2. Nd5#");
    world.pass(24h);
    CHECK_EMPTY(todays(world[0]).source);
}

}  // namespace
}  // namespace chesshive::sim
