#include <nlohmann/json.hpp>
#include <random>

#include "engine/duplicate/writing.hpp"
#include "engine/pgn.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::duplicate {
namespace {

using Json = nlohmann::json;

constexpr std::string_view first_ghost = "e2e4 d2d4 g8f6 d7d5 g1f3 g1f3 f6e4 e7e6";
constexpr std::string_view double_mate = "f2f3 e2e4 e7e5 e7e6 d2d4 b1c3 d8h4 f8b4";

Json look_at(std::string_view list) {
    const auto game = read_game(list);
    return Json::parse(game ? write_json(*game) : write_json(game.error()));
}

Json after(std::string_view list, std::string_view more) {
    return look_at(std::string{list}.append(" ").append(more));
}

TEST_CASE("each row of the table holds") {
    const auto rows = Json::parse(read_file(test::source_path("tests/cases/duplicate.json")));
    REQUIRE(rows.size() > 30);
    for (const auto& row : rows) {
        CAPTURE(row["what"], row["moves"]);
        const Json found = look_at(row["moves"].get<std::string>());
        CHECK(found["status"] == row["status"]);
        CHECK(found["turn"] == row.value("turn", found["turn"]));
        CHECK(join(found["legal"].get<std::vector<std::string>>(), " ") == row.value("legal", ""));
        CHECK(found["loser"] == row.value("loser", Json()));
        CHECK(found["winners"] == row.value("winners", Json::array()));
        for (const auto& [board, placement] : row["placements"].items()) {
            CHECK(cut(found["boards"][board].get<std::string>(), ' ').first ==
                  placement.get<std::string>());
        }
    }
}

TEST_CASE("in a random game each board is legal chess, and a replay equals having stopped") {
    std::mt19937 random{GENERATE(range(1U, 13U))};
    Game game;
    std::vector<std::string> stops{write_json(game)};
    for (auto legal = game.legal(); !legal.empty() && stops.size() < 400; legal = game.legal()) {
        game.play(legal[random() % legal.size()]);
        stops.push_back(write_json(game));
    }
    for (const Board board : boards) {
        const std::string pgn = write_pgn(game, board);
        const auto record = chess::PgnReader{pgn}.next().value();
        REQUIRE(record);
        chess::Game ordinary;
        for (const auto& each : record->moves) {
            ordinary.play(each.move);
        }
        CHECK(ordinary.position().fen() == game.on(board).position().fen());
    }
    const std::size_t stride = 1 + stops.size() / 20;
    std::string list;
    for (std::size_t ply = 1; ply < stops.size(); ++ply) {
        list += game.steps()[ply - 1].text() + ' ';
        if (ply % stride == 0) {
            CHECK(write_json(*read_game(list)) == stops[ply]);
        }
    }
    CHECK(write_json(*read_game(write_list(game))) == stops.back());
}

TEST_CASE("a ghost is marked, cannot move, and can be taken") {
    const Json look = look_at(first_ghost);
    CHECK(look["ghosts"] == Json::parse(R"({"nw": ["e4"], "ne": [], "sw": [], "se": []})"));
    CHECK_CONTAINS(look["legal_only_on"]["nw"].dump(), "e4d5");
    CHECK(after(first_ghost, "e4e5") == Json::parse(R"({"error": "illegal", "number": 9,
        "seat": "north", "move": "e4e5", "illegal_on": [{"board": "ne", "cause": "ghost"}],
        "candidates": []})"));
    CHECK(after(first_ghost, "a2a3 a2a3 a7a6 g8f6 a3a4 a3a4 a6a5 f6e4")["ghosts"]["nw"].empty());
}

TEST_CASE("a refusal has each board's own cause") {
    CHECK(look_at("e2e4 a2a3 e7e5 a7a6 e4e5")["illegal_on"] ==
          Json::parse(R"([{"board": "ne", "cause": "blocked"}])"));
    CHECK(look_at("e2e5")["illegal_on"].size() == 2);
    CHECK(look_at("e2e4 hello")["error"] == "unreadable");
    CHECK(after(double_mate, "a2a3")["error"] == "game_over");
    CHECK(look_at(std::string(longest_list + 1, ' '))["error"] == "too_long");
}

TEST_CASE("coordinates never mean a bishop that could reach the square") {
    const auto opening = "d2d4 a2a3 a7a6 a7a6 c1d2 a3a4 a6a5 a6a5 b2b3 h2h3 h7h6 h7h6";
    CHECK(after(opening, "b2b4")["error"] == "illegal");
    CHECK(after(opening, "Bb4")["moves"].back() == "d2b4");
}

TEST_CASE("a list is read as people type and save it") {
    const auto text = GENERATE(as<std::string>{}, "1. e2e4 d2d4 g8f6 d7d5\r\n2. g1f3\r\n",
                               "\xEF\xBB\xBF# mine\r1.E2-E4, D2-D4; g8-f6\td7\u2013d5 2) g1f3 # so",
                               "e4 d4 Nf6 d5 2 \u2658f3", "e2e4\u00A0d2d4 g8f6 d7d5 g1f3");
    CHECK(look_at(text)["moves"] == Json{"e2e4", "d2d4", "g8f6", "d7d5", "g1f3"});
}

TEST_CASE("a board's PGN has a result only where its players' results make one") {
    const Game game = *read_game(double_mate);
    CHECK_CONTAINS(write_pgn(game, Board::NorthWest), "1. f3 e6 2. d4 Bb4+ 0-1");
    CHECK_CONTAINS(write_pgn(game, Board::SouthEast), "[White \"South\"]\n[Black \"East\"]");
    CHECK_CONTAINS(write_pgn(game, Board::SouthEast), "[Result \"*\"]");
    CHECK_CONTAINS(write_pgn(game, Board::SouthEast), "[ProvisionalEnding \"checkmate\"]");
}

}  // namespace
}  // namespace chesshive::duplicate
