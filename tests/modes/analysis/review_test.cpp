// Accuracy and marks, against figures worked out from the published formulas.
#include "modes/analysis/review.hpp"

#include <algorithm>

#include "engine/notation.hpp"
#include "support/catch.hpp"

namespace chesshive::modes {
namespace {

// White's second move and Black's reply.
chess::Game two_knights() {
    chess::Game game{
        *chess::Position::from_fen("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")};
    for (const char* const move : {"g1f3", "b8c6"}) {
        game.play(*from_uci(game.position(), move));
    }
    return game;
}

// When the engine would have played otherwise.
std::vector<MoveVerdict> verdicts_for(int before, int between, int after,
                                      const char* best = "b1c3") {
    return review(two_knights(), {{before, best}, {between, "g8f6"}, {after, ""}});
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
                                                  {50, 82.30, ""},
                                                  {60, 79.03, "inaccuracy"},
                                                  {120, 62.10, "mistake"},
                                                  {300, 32.40, "blunder"}}));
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

TEST_CASE("a missed or an allowed mate is marked by how far the game is decided without it") {
    constexpr int mate = 9'999;
    const auto [before, after, mark, which] = GENERATE_COPY(
        table<int, int, std::string, std::string>({{mate, 1'000, "inaccuracy", "missed"},
                                                   {mate, 701, "mistake", "missed"},
                                                   {mate, 700, "blunder", "missed"},
                                                   {mate, -mate, "blunder", "missed"},
                                                   {-1'000, -mate, "inaccuracy", "allowed"},
                                                   {-701, -mate, "mistake", "allowed"},
                                                   {-700, -mate, "blunder", "allowed"},
                                                   {mate, mate, "", ""},
                                                   {-mate, -mate, "", ""},
                                                   {0, mate, "", ""}}));
    const auto seen = [](int score, const char* best) {
        return Evaluation{std::clamp(score, -1'000, 1'000), best, score / mate};
    };
    const auto white = review(two_knights(), {seen(before, "b1c3"), seen(after, "g8f6"), {}});
    const auto black = review(two_knights(), {{}, seen(-before, "g8f6"), seen(-after, "")});
    for (const auto& verdict : {white.at(0), black.at(1)}) {
        CAPTURE(before, after, verdict.ply);
        CHECK(verdict.mark == mark);
        CHECK(verdict.mate == which);
    }
}

TEST_CASE("an evaluation that was kept without its mate neither misses nor allows one") {
    CHECK(review(two_knights(), {{-1'000, "b1c3"}, {-1'000, "g8f6", -1}, {}}).at(0).mark.empty());
    CHECK(review(two_knights(), {{1'000, "b1c3", 1}, {1'000, "g8f6"}, {}}).at(0).mark.empty());
}

TEST_CASE("a position with no score takes the next one's only if the engine's move was played") {
    std::vector<Evaluation> forced{{20, "b1c3"}, {0, "b8c6", {}, false}, {-300, ""}};
    fill_in_scores(two_knights(), forced);
    CHECK(review(two_knights(), forced).at(0).mark == "blunder");

    std::vector<Evaluation> unknown{{20, "b1c3"}, {0, "g8f6", {}, false}, {-300, ""}};
    fill_in_scores(two_knights(), unknown);
    CHECK(unknown[1].centipawns == 20);
    CHECK(review(two_knights(), unknown).empty());
}

}  // namespace
}  // namespace chesshive::modes
