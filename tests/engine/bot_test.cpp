#include "engine/bot.hpp"

#include <nlohmann/json.hpp>

#include "chess_fixtures.hpp"
#include "engine/evaluation.hpp"
#include "engine/notation.hpp"
#include "engine/typed_move.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::chess {
namespace {

std::string answer_at(int level, std::string_view fen) {
    return to_uci(Bot::at_level(level)->answer(Game{*Position::from_fen(fen)}));
}

TEST_CASE("levels 1 to 3 give the moves of the table") {
    const auto cases = nlohmann::json::parse(read_file(test::source_path("tests/cases/bots.json")));
    REQUIRE(cases.size() > 20);
    for (const auto& each : cases) {
        CAPTURE(each["fen"]);
        for (int level = 1; level <= 3; ++level) {
            CHECK(answer_at(level, each["fen"].get<std::string>()) ==
                  each["levels"][level - 1].get<std::string>());
        }
    }
}

TEST_CASE("there are ten levels, each rated above the last") {
    CHECK(!Bot::at_level(0));
    CHECK(!Bot::parse("11"));
    for (int level = 2; level <= Bot::strongest; ++level) {
        CHECK(Bot::at_level(level)->rating() > Bot::at_level(level - 1)->rating());
    }
}

TEST_CASE("every searching level mates in one, and the strongest sees a sacrifice through") {
    for (int level = 4; level <= Bot::strongest; ++level) {
        CHECK(answer_at(level, "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 99 80") == "a1a8");
    }
    CHECK(answer_at(10, "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1") ==
          "f8c5");
}

TEST_CASE("a middling level mates a bare king with a rook") {
    Game game{*Position::from_fen("8/8/8/4k3/8/8/8/R3K3 w - - 0 1")};
    while (game.status() == Status::Active) {
        game.play(Bot::at_level(7)->answer(game));
    }
    CHECK(game.status() == Status::Checkmate);
}

TEST_CASE("in random games a bot's answer is legal, and the same when it is asked again") {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        const Game game = random_game(seed, 5 * static_cast<int>(seed));
        if (game.position().has_legal_move()) {
            const auto bot = *Bot::at_level(1 + static_cast<int>(seed % 8));
            const Move move = bot.answer(game);
            CAPTURE(seed);
            CHECK(std::ranges::count(game.position().legal_moves(), move) == 1);
            CHECK(bot.answer(game) == move);
        }
    }
}

TEST_CASE("the evaluation favours neither colour") {
    CHECK(evaluate(*Position::from_fen("r3k2r/pp3ppp/2n5/3pP3/1b6/2N2N2/PP3PPP/R2Q1RK1 w kq -")) ==
          evaluate(*Position::from_fen("r2q1rk1/pp3ppp/2n2n2/1B6/3Pp3/2N5/PP3PPP/R3K2R b KQ -")));
}

TEST_CASE("a bot takes a draw only from move 30, and only if it is not ahead") {
    const auto answer = [](const std::string& fen) {
        return answer_to_draw_offer(Game{*Position::from_fen(fen)});
    };
    CHECK(answer("4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 29") == DrawAnswer::TooEarly);
    CHECK(answer("4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 30") == DrawAnswer::Accepts);
    CHECK(answer("r3k3/4p3/8/8/8/8/4P3/4K3 w - - 0 30") == DrawAnswer::PlaysOn);
}

}  // namespace
}  // namespace chesshive::chess
