#include "chess_fixtures.hpp"
#include "engine/material.hpp"
#include "engine/notation.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace chesshive::chess {
namespace {

TEST_CASE("a position survives FEN with its key") {
    for (unsigned seed = 1; seed <= 200; ++seed) {
        const Position position = random_game(seed, seed).position();
        const Position read = position_of(position.fen());
        CHECK(read == position);
        CHECK(read.key() == position.key());
        CHECK(read.fen() == position.fen());
    }
}

TEST_CASE(
    "FEN names the square after every double step, but only a capture tells positions apart") {
    const Position position = game_of("e4").position();
    CHECK(position.fen() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1");
    const Position bare =
        position_of(" rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR  b KQkq -\r\n");
    CHECK(position == bare);
    CHECK(position.key() == bare.key());

    const Position capture = position_of("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1");
    CHECK(capture != position_of("4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1"));
    CHECK(capture.key() != position_of("4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1").key());
    CHECK(position_of("4k3/8/8/K2pP2r/8/8/8/8 w - d6") ==
          position_of("4k3/8/8/K2pP2r/8/8/8/8 w - -"));
}

TEST_CASE("a wrong FEN is refused with its cause") {
    const auto [fen, cause] = GENERATE(table<std::string, std::string>({
        {"", "8 ranks"},
        {"4k3/8/8/8/8/8/4K3 w - -", "8 ranks"},
        {"4k4/8/8/8/8/8/8/4K3 w - -", "8 ranks"},
        {"4k3/8/8/8/8/8/8/4K3/8 w - -", "8 ranks"},
        {"4k3/8/8/8/8/8/8/4X3 w - -", "letters"},
        {"8/8/8/8/8/8/8/4K3 w - -", "one king"},
        {"4k3/8/8/8/8/Q7/PPPPPPPP/3QK3 w - -", "eight pawns"},
        {"P3k3/8/8/8/8/8/8/4K3 w - -", "last rank"},
        {"4k3/8/8/8/8/8/8/4K3 x - -", "w or b"},
        {"4k3/4R3/8/8/8/8/8/4K3 w - -", "in check"},
        {"4k3/8/8/8/8/8/8/4K3 w K -", "left its square"},
        {"4k3/8/8/8/8/8/8/4K2R w KK -", "each once"},
        {"4k3/8/8/8/8/8/8/4K3 w - e6", "no pawn"},
        {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "counters"},
        {"4k3/8/8/8/8/8/8/4K3 w - - 0 1 x", "six fields"},
    }));
    const auto position = Position::from_fen(fen);
    REQUIRE(!position);
    CHECK_CONTAINS(position.error().message, cause);
}

TEST_CASE("every game in the table of endings ends as it says, and not before") {
    for (const auto& row : test::read_table("endings.tsv")) {
        INFO(row[0]);
        Game game;
        for (const auto san : words(row[1])) {
            REQUIRE(game.status() == Status::Active);
            const Move move = *read_move(game.position(), san);
            CHECK(to_san(game.position(), move) == san);
            game.play(move);
        }
        CHECK(name(game.status()) == row[2]);
    }
}

TEST_CASE("bishops of one shade cannot mate") {
    CHECK(position_of("4kb2/8/8/8/8/8/8/2B1K3 w - -").has_insufficient_material());
    CHECK(!position_of("4kb2/8/8/8/8/8/8/4KB2 w - -").has_insufficient_material());
}

TEST_CASE("a fallen flag loses only to a side that could mate") {
    const auto [fen, loses] = GENERATE(table<const char*, bool>({
        {"4kn2/8/8/8/8/8/8/R3K3 b - -", true},
        {"4kn2/8/8/8/8/8/8/R3K3 w - -", true},
        {"8/8/8/8/3N4/p7/2K5/k7 b - -", true},
        {"4kn2/8/8/8/8/8/8/Q3K3 w - -", false},
        {"4k3/8/8/8/8/8/P7/4K3 w - -", false},
        {"4kb2/8/8/8/8/8/8/R3K3 w - -", false},
        {"4kb2/8/8/8/8/8/P7/4K3 w - -", true},
        {"4kb2/8/8/8/8/8/8/R3KB2 w - -", true},
        {"4kb2/8/8/8/8/8/8/R1B1K3 w - -", false},
        // The only move takes the last piece.
        {"7k/6Q1/8/8/8/8/p7/4K3 b - -", false},
    }));
    INFO(fen);
    const Position position = position_of(fen);
    CHECK(winner_on_time(position) ==
          (loses ? std::optional{opposite(position.side_to_move())} : std::nullopt));
}

TEST_CASE("captures and material count en passant and promotion") {
    const Game game = game_of("e4 Nf6 e5 d5 exd6 Qd7 dxc7 Qxd2+ Bxd2 h6 cxb8=R");
    CHECK(game.captured(Color::White) == std::vector{PieceType::Pawn});
    CHECK(game.captured(Color::Black) ==
          std::vector{PieceType::Queen, PieceType::Knight, PieceType::Pawn, PieceType::Pawn});
    CHECK(material_lead(game.position()) == 17);
    CHECK(to_lan(game.position_before(1), game.moves()[1]) == "Ng8-f6");
    CHECK(to_lan(game.position_before(7), game.moves()[7]) == "Qd7xd2+");
    CHECK(to_lan(game.position_before(10), game.moves()[10]) == "c7xb8=R");
    CHECK(to_uci(game.moves()[10]) == "c7b8r");
}

}  // namespace
}  // namespace chesshive::chess
