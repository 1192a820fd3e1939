// Puzzles in which to win a piece, and the archive of both kinds.
#include "../modes_fixtures.hpp"
#include "base/process.hpp"
#include "engine/notation.hpp"
#include "modes/puzzle/mining.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

constexpr std::string_view fork = "r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1";

std::optional<int> moves_to_win(std::string_view fen) {
    const auto found = modes::puzzle_at(*chess::Position::from_fen(fen), modes::PuzzleKind::Piece);
    return found ? std::optional{found->moves} : std::nullopt;
}

TEST_CASE("a piece is won only if it is kept") {
    CHECK(moves_to_win(fork) == 2);
    // A rook guards c7; the knight is taken back; the rook is poisoned by a mate on the first rank.
    CHECK(moves_to_win("r3k3/3r1ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1") == std::nullopt);
    CHECK(moves_to_win("6k1/5ppp/4p3/3n4/8/2N5/5PPP/6K1 w - - 0 1") == std::nullopt);
    CHECK(moves_to_win("4r1k1/5ppp/8/n7/8/8/5PPP/R5K1 w - - 0 1") != 1);
}

TEST_CASE("stockfish plays the first move of each of our own, and finds that it wins") {
    const std::string text = render::Templates{}.file("piece_puzzles.txt");
    Dialogue stockfish{{{test::program_path("stockfish")}}};
    std::map<int, int> counts;
    for (const auto fen : split(trim(text), '\n')) {
        if (fen.starts_with('#')) {
            continue;
        }
        CAPTURE(fen);
        const auto puzzle =
            modes::puzzle_at(*chess::Position::from_fen(fen), modes::PuzzleKind::Piece).value();
        stockfish.say("ucinewgame\nposition fen " + std::string{fen} + "\ngo depth 10");
        std::string last;
        std::string line;
        for (; !line.starts_with("bestmove"); line = *stockfish.hear()) {
            last = line;
        }
        CHECK(words(line).at(1) == to_uci(puzzle.solution().moves().front()));
        const auto said = words(last);
        CHECK(parse_number<int>(std::ranges::find(said, "score")[2]) >= 150);
        ++counts[puzzle.moves];
    }
    CHECK(std::min(counts[2], counts[3]) >= 30);
}

struct WithFork : Three {
    WithFork() {
        update_file(scratch / "forks.pgn", "[FEN \"" + std::string{fork} + "\"]\n\n*\n");
        *std::ranges::find(world.arbiter().settings.modes, modes::puzzles_id, &node::Mode::name) =
            std::make_shared<modes::Puzzles>(scratch / "forks.pgn");
        world.pass(33h);
        day = api("Ann", "puzzle", {{"kind", "piece"}}, 2).at("day");
    }

    test::Scratch scratch;
    std::string day;
};

TEST_CASE_METHOD(WithFork, "a piece is won by netmail, and counts beside the mates") {
    CHECK_CONTAINS(told("Ann", "PUZZLE", 1), "PUZZLE PIECE");
    CHECK_CONTAINS(told("Ann", "puzzle piece", 1), "Win a piece in 2.");
    CHECK_CONTAINS(refused("Ann", "SOLVE PIECE Nb6", 1), "does not win a piece in time");
    CHECK_CONTAINS(told("Ann", "SOLVE PIECE Nc7+", 1), "SOLVE PIECE " + day + " <your move>");
    CHECK_CONTAINS(obeyed("Ann", "SOLVE " + day + " PIECE Nxa8", 1), "You are the first");
    CHECK_CONTAINS(obeyed("Bob", "SOLVE Nc7+ Nxa8", 2), "Solved");
    CHECK(api("Cy", "solve", {{"kind", "piece"}, {"moves", "Nc7 Kd8 Nxa8"}})["success"] == true);
    world.pass(3h);
    const Json piece = api("Ann", "puzzle", {{"kind", "piece"}}, 2);
    CHECK(piece["solved_by"] == 3);
    CHECK(piece["mate_in"].is_null());
    CHECK(api("Ann", "puzzle", {}, 2)["solved_by"] == 0);
    CHECK(node::ReadTransaction{world[2].node}.leaderboards(10).of_modes.at("puzzles").size() == 3);
}

TEST_CASE_METHOD(WithFork, "a past puzzle is listed, and can be solved unseen") {
    world.pass(55h);
    CHECK_CONTAINS(told("Ann", "PUZZLES " + day.substr(0, 7), 1),
                   "SOLVE PIECE " + day + " Win a piece in 2.");
    const std::string posed = told("Ann", "SOLVE PIECE " + day, 1);
    CHECK_CONTAINS(posed, "win a piece in 2");
    CHECK(posed.find("Nc7") == std::string::npos);
    CHECK_CONTAINS(obeyed("Ann", "SOLVE PIECE " + day + " Nc7 Nxa8", 1), "no credit");
    CHECK_CONTAINS(told("Ann", "PUZZLES 2020-01", 1), "no puzzle here for 2020-01");
    CHECK(api("Ann", "puzzles").at("puzzles").size() >= 2);
}

TEST_CASE_METHOD(Alone, "a finished game of the hive gives a piece to win") {
    int ply = 0;
    for (const auto move : words("d4 Nf6 Bg5 c6 e3 Qa5+ Nc3 Qxg5")) {
        REQUIRE(world.play(world[0], {2}, move, "Player " + std::to_string(++ply)));
    }
    world.pass(9 * 24h);
    const auto posted =
        modes::Puzzle::latest(node::ReadTransaction{world[0].node}, modes::PuzzleKind::Piece, 4);
    const auto mined = std::ranges::find(posted, "game 2", &modes::Puzzle::source);
    REQUIRE(mined != posted.end());
    CHECK(mined->answer().starts_with("1...Qa5+"));
}

}  // namespace
}  // namespace chesshive::sim
