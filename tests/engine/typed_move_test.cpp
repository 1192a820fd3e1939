#include <fmt/core.h>

#include "chess_fixtures.hpp"
#include "engine/notation.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace chesshive::chess {
namespace {

std::string outcome(const Position& position, std::string_view typed) {
    const auto move = read_move(position, typed);
    return move ? to_uci(*move) : ascii_upper(name(move.error().kind));
}

TEST_CASE("every row of the table of typed moves holds") {
    for (const auto& row : test::read_table("moves.tsv")) {
        INFO(row[1] << ": " << row[3]);
        CHECK(outcome(position_of(row[0]), row[1]) == row[2]);
    }
}

TEST_CASE("every legal move is read back from each way of spelling it") {
    for (unsigned seed = 1; seed <= 150; ++seed) {
        const Position position = random_game(seed, 2 * seed).position();
        const auto number = fmt::format("{}{}", position.move_number(),
                                        position.side_to_move() == Color::White ? "." : "...");
        for (const Move move : position.legal_moves()) {
            const std::string uci = to_uci(move);
            const std::string san = to_san(position, move);
            const std::string lan = to_lan(position, move);
            const auto numeric = fmt::format(
                "{}{}{}{}{}", move.from().file() + 1, uci[1], move.to().file() + 1, uci[3],
                move.promotion() ? std::to_string(5 - static_cast<int>(*move.promotion())) : "");
            for (const auto& typed :
                 {san, lan, uci, numeric, ascii_upper(uci), ascii_upper(lan), ascii_lower(lan),
                  number + san, fmt::format("{} {}!?", number, lan),
                  fmt::format("{} {}", number, numeric), fmt::format("  \"{}\".\t", san),
                  fmt::format("{} to {}", uci.substr(0, 2), uci.substr(2))}) {
                INFO(position.fen() << " " << typed);
                REQUIRE(outcome(position, typed) == uci);
            }
            CHECK(from_uci(position, uci) == move);
        }
    }
}

TEST_CASE("words, symbols and numbers around a move are understood") {
    const auto [before, typed, expected] = GENERATE(table<std::string, std::string, std::string>({
        {"", "knight to f3", "g1f3"},
        {"", "Pawn e2 to e4", "e2e4"},
        {"", "e2->e4", "e2e4"},
        {"", "е2—е4", "e2e4"},
        {"", "1 e4", "e2e4"},
        {"", "1) e4", "e2e4"},
        {"", "52-54", "e2e4"},
        {"", "52 54", "e2e4"},
        {"", "5254.", "e2e4"},
        {"", "B4", "b2b4"},
        {"", "B2b4", "b2b4"},
        {"", "(e4)", "e2e4"},
        {"", "2. e4", "WRONG_NUMBER"},
        {"", "1...e4", "WRONG_NUMBER"},
        {"", "99999999999999. e4", "WRONG_NUMBER"},
        {"", "", "UNREADABLE"},
        {"", "e4 e5 Nf3", "UNREADABLE"},
        {"", "hello", "UNREADABLE"},
        {"", "O-O-O-O", "UNREADABLE"},
        {"", "Nxf3", "ILLEGAL"},
        {"e4", "1. ... e5", "e7e5"},
        {"e4", "1 e5", "e7e5"},
        {"e4", "1. e5", "WRONG_NUMBER"},
        {"e4", "♞f6", "g8f6"},
        {"e4 d5", "e takes d5", "e4d5"},
        {"e4 d5", "ed", "e4d5"},
        {"e4 d5", "PxD5", "e4d5"},
        {"e4 d5", "d5", "ILLEGAL"},
        {"e4 d5", "bishop b5 check", "f1b5"},
        {"e4 a6 b4 h6", "bb5", "f1b5"},
        {"e4 a6 e5 d5", "exd6 e.p.", "e5d6"},
        {"e4 a6 e5 d5", "exd6 (en passant)", "e5d6"},
        {"e4 e5 Nf3 Nf6 Bc4 Bc5", "castles kingside", "e1g1"},
        {"e4 e5 Nf3 Nf6 Bc4 Bc5", "e1h1", "e1g1"},
        {"e4 e5 Nf3 Nf6 Bc4 Bc5", "4 0-0", "e1g1"},
        {"e4 e5 Nf3 Nf6 Bc4 Bc5", "0 - 0", "e1g1"},
        {"f3 e5 g4", "Qh4++ 0-1", "d8h4"},
        {"f3 e5 g4", "Qh4 mate!", "d8h4"},
        {"a4 h6 a5 h5 a6 h4 axb7 h3", "bxa8(N)", "b7a8n"},
        {"a4 h6 a5 h5 a6 h4 axb7 h3", "bxa8=♗", "b7a8b"},
        {"a4 h6 a5 h5 a6 h4 axb7 h3", "BXA8", "b7a8q"},
    }));
    INFO(typed);
    CHECK(outcome(game_of(before).position(), typed) == expected);
}

TEST_CASE("an illegal move is given its plain cause") {
    const auto [before, typed, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"e4 d5 Bb5+", "Nf6", "in_check"},
        {"e4 e6 Ke2 Qg5", "Ke3", "into_check"},
        {"d4 e6 Nc3 Bb4", "Ne4", "pinned"},
        {"", "e3e4", "no_such_piece"},
        {"", "e7e5", "other_sides_piece"},
        {"", "Nd2", "own_piece_there"},
        {"e4 d5", "exf5", "nothing_to_capture"},
        {"", "Bc4", "blocked"},
        {"e4 e5", "e5", "blocked"},
        {"", "O-O", "blocked"},
        {"", "Nf4", "out_of_reach"},
        {"", "e4=Q", "bad_promotion"},
        {"a4 h6 a5 h5 a6 h4 axb7 h3", "b7xa8=K", "bad_promotion"},
        {"e4 e5 Ke2 Ke7 Ke1 Ke8", "O-O", "castling_right_lost"},
        {"e4 b6 g3 Ba6 Bg2 e6 Nf3 h6", "O-O", "castling_through_check"},
    }));
    INFO(typed);
    const auto move = read_move(game_of(before).position(), typed);
    REQUIRE(!move);
    CHECK(name(move.error().cause) == cause);
}

TEST_CASE("an ambiguous move lists its candidates") {
    const Position position = game_of("d4 d5 Nf3 Nf6").position();
    const auto move = read_move(position, "Nd2");
    REQUIRE(!move);
    REQUIRE(move.error().candidates.size() == 2);
    CHECK(to_san(position, move.error().candidates[0]) == "Nbd2");
    CHECK(to_san(position, move.error().candidates[1]) == "Nfd2");
}

}  // namespace
}  // namespace chesshive::chess
