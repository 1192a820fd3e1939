#include "engine/material.hpp"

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

}  // namespace
}  // namespace chesshive::chess
