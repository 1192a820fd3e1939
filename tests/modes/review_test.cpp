// Accuracy and marks, against figures worked out from the published formulas.
#include "modes/analysis/review.hpp"

#include "engine/notation.hpp"
#include "support/catch.hpp"

namespace chesshive::modes {
namespace {

// White's second move and Black's reply, when the engine would have played otherwise.
std::vector<Verdict> verdicts_for(int before, int between, int after, const char* best = "b1c3") {
    chess::Game game{
        *chess::Position::from_fen("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")};
    for (const char* const move : {"g1f3", "b8c6"}) {
        game.play(*from_uci(game.position(), move));
    }
    return review(game, {{before, best}, {between, "g8f6"}, {after, ""}});
}

TEST_CASE("a winning chance follows the centipawns") {
    CHECK(winning_chance(0) == Approx(50));
    CHECK(winning_chance(100) == Approx(59.10).margin(0.01));
    CHECK(winning_chance(-300) == Approx(24.89).margin(0.01));
    CHECK(winning_chance(1'000) == Approx(97.54).margin(0.01));
}

TEST_CASE("a move's accuracy and mark follow the chance that it loses, for either side") {
    const auto [lost, accuracy, mark] =
        GENERATE(table<int, double, std::string>({{0, 100.0, ""},
                                                  {50, 81.30, ""},
                                                  {60, 78.03, "inaccuracy"},
                                                  {120, 61.10, "mistake"},
                                                  {300, 31.40, "blunder"}}));
    for (const auto& verdict : {verdicts_for(0, -lost, 0).at(0), verdicts_for(0, 0, lost).at(1)}) {
        CAPTURE(lost, verdict.ply);
        CHECK(verdict.accuracy == Approx(accuracy).margin(0.06));
        CHECK(verdict.mark == mark);
        CHECK(verdict.better == (mark.empty() ? "" : verdict.ply == 1 ? "Nc3" : "Nf6"));
    }
}

TEST_CASE("a move that gains, or is the engine's own, loses nothing") {
    CHECK(verdicts_for(0, 300, 0).at(0).accuracy == Approx(100).margin(0.01));
    CHECK(verdicts_for(0, -300, 0, "g1f3").at(0).mark.empty());
}

}  // namespace
}  // namespace chesshive::modes
