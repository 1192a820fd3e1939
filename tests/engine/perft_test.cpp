#include "engine/perft.hpp"

#include <fmt/core.h>

#include "base/process.hpp"
#include "chess_fixtures.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::chess {
namespace {

void check_against_stockfish(const std::vector<std::string>& fens, int depth) {
    std::string input;
    for (const auto& fen : fens) {
        input += fmt::format("position fen {}\ngo perft {}\n", fen, depth);
    }
    const auto output = run_program({{test::program_path("stockfish")}, input + "quit\n"}).output;
    std::vector<std::uint64_t> counts;
    for (const auto line : split(output, '\n')) {
        if (line.starts_with("Nodes searched")) {
            counts.push_back(parse_number<std::uint64_t>(words(line).back()).value());
        }
    }
    REQUIRE(counts.size() == fens.size());
    for (std::size_t index = 0; index < fens.size(); ++index) {
        INFO(fens[index]);
        CHECK(perft(position_of(fens[index]), depth) == counts[index]);
    }
}

TEST_CASE("perft equals Stockfish's on the standard positions") {
    check_against_stockfish(
        {Position::initial().fen(),
         "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
         "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
         "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
         "r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1",
         "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
         "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
         "8/8/1k6/2b5/2pP4/8/5K2/8 b - d3 0 1", "8/8/8/8/k2Pp2Q/8/8/3K4 b - d3 0 1",
         "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"},
        GENERATE(1, 2, 5));
}

TEST_CASE("perft equals Stockfish's on seeded random positions") {
    std::vector<std::string> fens;
    for (unsigned seed = 1; seed <= 400; ++seed) {
        fens.push_back(random_game(seed, 5 + seed % 150).position().fen());
    }
    check_against_stockfish(fens, 3);
}

}  // namespace
}  // namespace chesshive::chess
