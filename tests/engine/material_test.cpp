#include "engine/material.hpp"

#include <random>

#include "engine/notation.hpp"
#include "support/catch.hpp"

namespace chesshive::chess {
namespace {

std::string best_in(std::string_view fen, int plies) {
    const auto position = *Position::from_fen(fen);
    std::string moves;
    for (const Move move : best_by_material(position, plies)) {
        moves += to_san(position, move);
    }
    return moves;
}

TEST_CASE("play by material mates, takes what hangs, and sees a recapture") {
    CHECK(best_in("6k1/5ppp/8/8/8/1q6/P4PPP/4R1K1 w - - 0 1", 2) == "Re8#");
    const std::string_view defended_rook = "4k3/2p5/3r4/8/8/8/n2Q4/7K w - - 0 1";
    CHECK(best_in(defended_rook, 1) == "Qxd6");
    CHECK(best_in(defended_rook, 2) == "Qxa2");
}

int worth_by_every_line(const Position& position, int plies) {
    if (plies == 0 || !position.has_legal_move()) {
        return material_worth(position, 0);
    }
    int best = std::numeric_limits<int>::min();
    for (const Move move : position.legal_moves()) {
        best = std::max(best, -worth_by_every_line(position.after(move), plies - 1));
    }
    return best;
}

TEST_CASE("the lines that are passed over do not change a position's worth") {
    std::mt19937 random{GENERATE(1U, 2U, 3U)};
    auto position = Position::initial();
    for (int ply = 0; ply < 150 && position.has_legal_move(); ++ply) {
        CAPTURE(position.fen());
        const int plies = ply % 10 == 0 ? 3 : 2;
        REQUIRE(material_worth(position, plies) == worth_by_every_line(position, plies));
        const auto moves = position.legal_moves();
        position = position.after(moves[random() % moves.size()]);
    }
}

}  // namespace
}  // namespace chesshive::chess
