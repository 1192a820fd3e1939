#include "engine/pgn.hpp"

#include <fmt/core.h>

#include <functional>
#include <random>

#include "base/process.hpp"
#include "base/unicode.hpp"
#include "chess_fixtures.hpp"
#include "engine/notation.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::chess {
namespace {

std::vector<PgnGame> read_all(std::string_view text) {
    std::vector<PgnGame> games;
    PgnReader reader{text};
    while (const auto game = reader.next()) {
        INFO((*game ? "" : game->error().message));
        REQUIRE(*game);
        games.push_back(**game);
    }
    return games;
}

std::vector<std::string> san_of(const std::vector<PgnGame>& games) {
    std::vector<std::string> moves;
    for (const auto& game : games) {
        Position position = game.start;
        for (const auto& each : game.moves) {
            moves.push_back(to_san(position, each.move));
            position = position.after(each.move);
        }
    }
    return moves;
}

// Every move of every game, as pgn-extract spells it. It must have no complaint.
std::vector<std::string> san_by_pgn_extract(const std::string& pgn) {
    const auto outcome = run_program({{test::program_path("pgn-extract"), "-s", "--quiet", "-C",
                                       "-N", "-V", "--notags", "--nomovenumbers", "--noresults"},
                                      pgn});
    CHECK(outcome.errors.empty());
    const auto moves = words(outcome.output);
    return {moves.begin(), moves.end()};
}

TEST_CASE("published games replay as pgn-extract replays them, and survive being written") {
    const auto folder = test::shared_path("cases/pgn");
    if (!folder) {
        return;
    }
    const auto [file, count] =
        GENERATE(table<std::string, std::size_t>({{"lichess-100-games.pgn", 100},
                                                  {"kasparov-deep-blue-1997.pgn", 6},
                                                  {"fischer-spassky-1972-game6.pgn", 1}}));
    const std::string text = read_file(*folder / file);
    const auto games = read_all(text);
    CHECK(games.size() == count);
    CHECK(san_of(games) == san_by_pgn_extract(text));
    std::string written;
    for (const auto& game : games) {
        written += write_pgn(game);
    }
    CHECK(san_by_pgn_extract(written) == san_of(games));
}

TEST_CASE("pgn-extract accepts random games with hostile text in their tags and comments") {
    const std::string hostile = "Жора \"Ж\" } {\n[Event \"x\"] % \\ 1-0 ; (";
    std::vector<PgnGame> games;
    std::string written;
    for (unsigned seed = 1; seed <= 40; ++seed) {
        PgnGame game{{}, {{"Event", hostile}, {"Result", "*"}}, Position::initial()};
        const Game played = random_game(seed, 300);
        for (const Move move : played.moves()) {
            game.moves.push_back({move, game.moves.size() % 3 == 0 ? hostile : ""});
        }
        if (played.status() == Status::Active) {
            written += write_pgn(game);
            games.push_back(game);
        }
    }
    CHECK(san_by_pgn_extract(written) == san_of(games));
    const auto read = read_all(written);
    REQUIRE(read.size() == games.size());
    CHECK(san_of(read) == san_of(games));
    CHECK(read[0].tag("Event") == "Жора \"Ж\" } { [Event \"x\"] % \\ 1-0 ; (");
}

TEST_CASE("the export format numbers Black's move after a comment") {
    const auto games = read_all("[Result \"0-1\"] 1.f3 {Ann} e5 2.g4 Qh4 0-1");
    CHECK(write_pgn(games.at(0)) == "[Result \"0-1\"]\n\n1. f3 {Ann} 1... e5 2. g4 Qh4# 0-1\n\n");
}

Result<PgnGame, PgnError> read_whole(std::string_view text) {
    return PgnReader{text, PgnReader::Detail::All}.next().value();
}

TEST_CASE("variations, glyphs and comments are kept when they are asked for") {
    const auto game =
        read_whole("{Go} 1.e4! e5 ({Or} c5?! 2.Nf3 (2.c3 $22 +=) *) (e6{solid}) Nf3 ()");
    REQUIRE(game);
    CHECK(tidy(write_pgn(*game)) ==
          "{Go} 1. e4 $1 e5 ( {Or} 1... c5 $6 2. Nf3 ( 2. c3 $22 $14 ) ) ( 1... e6 {solid} ) 2. "
          "Nf3 *");
}

TEST_CASE("a variation that cannot be read is refused with its cause") {
    std::string deep = "e4";
    for (int depth = 0; depth < 100'000; ++depth) {
        deep += "(e4";
    }
    CHECK(read_whole(deep).error().message == "variations lie more than 100 deep");
    CHECK(read_whole("e4 e5 (Nf3)").error().message == "the move \"Nf3\" is illegal");
    CHECK(read_whole("e4 (d4 d5").error().message == "a variation is never closed");
    CHECK(read_whole("(d4) e4").error().message == "a variation stands before any move");
}

TEST_CASE("pgn-extract accepts random trees, and they read back as they were written") {
    for (unsigned seed = 1; seed <= 20; ++seed) {
        std::mt19937 random{seed};
        const std::function<PgnLine(Position, int)> grow = [&](Position position, int depth) {
            PgnLine line;
            while (line.moves.size() < 6 && position.has_legal_move()) {
                const auto legal = position.legal_moves();
                auto& added = line.moves.emplace_back(PgnMove{legal[random() % legal.size()]});
                while (depth < 3 && random() % 4 == 0) {
                    added.variations.push_back(grow(position, depth + 1));
                }
                position = position.after(added.move);
            }
            return line;
        };
        const PgnGame game{grow(Position::initial(), 0), {{"Result", "*"}}};
        const std::string written = write_pgn(game);
        CAPTURE(seed, written);
        CHECK(write_pgn(*read_whole(written)) == written);
        const auto theirs = run_program({{test::program_path("pgn-extract"), "-s"}, written});
        CHECK_EMPTY(theirs.errors);
        CHECK(write_pgn({*read_whole(theirs.output), game.tags}) == written);
    }
}

TEST_CASE("files as they are really saved are read") {
    const auto games = read_all(
        "\xEF\xBB\xBF% made by hand\r\n[White \"A \"B\" C\"]\r\n\r\n{intro} 1.e4 $1 e5!? ; why\r\n"
        "2 Nf3 (2. f4 {gambit)} (2. d4)) 2... Nc6 +-\r\n"
        "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 30\"]\r\n1. 0-0 ½-½\r\n1. d4 *\x1A");
    REQUIRE(games.size() == 3);
    CHECK(games[0].tag("White") == "A \"B\" C");
    CHECK(games[1].result == "1/2-1/2");
    CHECK(san_of(games) == std::vector<std::string>{"e4", "e5", "Nf3", "Nc6", "O-O", "d4"});
}

TEST_CASE("a null move is refused by name, except in a variation") {
    const std::string null =
        GENERATE("--", "--!?", "Z0", "z0", "0000", "@@@@", "<>", "null", "pass");
    for (const char* const before : {"1. e4 ", "1. e4 e5 2.", "1. e4 1..."}) {
        const std::string text =
            fmt::format("{0}{1} d4 *\n1. d4 (1. e4 {1} 2. d4) -+ *", before, null);
        PgnReader reader{text};
        const auto refused = reader.next().value();
        REQUIRE(!refused);
        CHECK(refused.error().message == "the null move \"" + null + "\" is not allowed");
        CHECK(reader.next().value()->moves.size() == 1);
    }
}

TEST_CASE("an error names its line, and the next game is still read") {
    PgnReader reader{"[Event \"a\"]\n\n1. e4 e5\n2. Ke3 Nc6 *\n\n1. d4 {open"};
    const auto first = reader.next().value();
    REQUIRE(!first);
    CHECK(first.error().line == 4);
    CHECK(first.error().message == "the move \"Ke3\" is illegal");
    const auto second = reader.next().value();
    REQUIRE(!second);
    CHECK(second.error().message == "a comment is never closed");
    CHECK(!reader.next());
}

}  // namespace
}  // namespace chesshive::chess
