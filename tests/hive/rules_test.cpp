#include "hive/admission.hpp"
#include "hive/arbiter.hpp"
#include "hive/score.hpp"
#include "hive_fixtures.hpp"
#include "support/catch.hpp"

namespace chesshive::hive {
namespace {

using namespace std::chrono_literals;

TEST_CASE("the daily limit and the number of boards follow the charter's rules") {
    const Rules rules;
    CHECK(rules.moves_per_day(1) == 1);
    CHECK(rules.moves_per_day(5) == 2);
    CHECK(rules.moves_per_day(10) == 5);
    CHECK(rules.boards_for(0) == 5);
    CHECK(rules.boards_for(28) == 7);
    CHECK(rules.boards_for(400) == 10);
}

TEST_CASE("whoever played a ply may not play the next of that colour") {
    const Line line = line_of("e4 e5");
    const auto refusal = [&](const std::string& player, const Rules& rules, int used) {
        const auto is_theirs = [&](const Byline& byline) {
            return byline.key() == Player{player, alder}.key();
        };
        const auto found = refusal_to_play(line, is_theirs, rules, {2, used});
        return found ? cut(found->reason.name, '.').second : "none";
    };
    CHECK(refusal("PLAYER  1", {}, 0) == "same_color");
    CHECK(refusal("Player 2", {}, 1) == "none");
    CHECK(refusal("Player 2", {.allow_self_reply = false}, 0) == "own_move");
    CHECK(refusal("Player 3", {}, 2) == "daily_limit");
}

TEST_CASE("a mate that answers the player's own move earns nothing") {
    Line line = line_of("f3 e5 g4 Qh4");
    CHECK(score(line).back().earns_checkmate);
    line.plies[3].byline.player = line.at(3).byline.player;
    CHECK(!score(line).back().earns_checkmate);
}

TEST_CASE("a player at the admitting node's own point is the same as at its boss") {
    const Address point{999, 1, 100, 9};
    const Player at_the_boss{"Ann", point.boss()};
    CHECK(Byline{{"ANN", point}, point}.key() == at_the_boss.key());
    CHECK(Byline{{"Ann", point}, {999, 1, 100, 8}}.key() != at_the_boss.key());
}

TEST_CASE("a game ends at its last move, or at the seal of a decision, whatever one clock says") {
    Line mated = line_of("f3 e5 g4 Qh4");
    const Time last = mated.at(4).byline.time;
    const Time sealed = at_second(9'000);
    CHECK(time_of_ending(mated, std::nullopt) == last);
    CHECK(time_of_ending(mated, sealed) == last);
    mated.plies[3].byline.time = at_second(99'000'000);
    CHECK(time_of_ending(mated, sealed) == sealed);

    Line drawn = line_of("e4 e5");
    CHECK(!time_of_ending(drawn, sealed));
    drawn.end = Ending{chess::Status::DrawAgreement};
    CHECK(time_of_ending(drawn, sealed) == sealed);
    CHECK(time_of_ending(drawn, Time{}) == drawn.at(1).byline.time);
}

TEST_CASE("one wrong clock does not move a ply's day") {
    Line line = line_of("e4 e5 Nf3");
    line.plies[1].byline.time = Time{};
    CHECK(score(line)[1].day == utc_day(at_second(0)));
}

struct Arbiter {
    std::vector<Seal> tick(Duration elapsed = 6h, const std::vector<Report>& reports = {}) {
        return advance(games, {2}, {elapsed, elapsed}, Rules{}, reports).seals;
    }

    std::vector<ObservedGame> games{{{1}, line_of("e4 e5")}};
};

TEST_CASE_METHOD(Arbiter, "what is unchanged since the previous advance is sealed") {
    CHECK(tick().empty());
    games[0].line = line_of("e4 c5 Nf3");
    const auto seals = tick();
    REQUIRE(seals.size() == 1);
    CHECK(spelled({seals[0].plies}) == "e4");
    CHECK(seals[0].low == GameId{1});
}

TEST_CASE_METHOD(Arbiter, "an idle game is abandoned, and no gap counts for more than a day") {
    tick();
    games[0].line.sealed_plies = 2;
    for (int day = 1; day < 7; ++day) {
        CHECK(tick(1000h).empty());
        CHECK(tick(-1000h).empty());
    }
    const auto seals = tick(24h);
    REQUIRE(seals.size() == 1);
    CHECK(seals[0].end == Ending{chess::Status::Abandoned});
    CHECK(seals[0].low == GameId{2});
}

TEST_CASE_METHOD(Arbiter, "a member's other line delays a seal, but only for a day") {
    const std::vector<Report> reports{{1, {1}, {{{1}, 1, 0, line_of("d4").replay().position()}}}};
    for (int count = 0; count < 3; ++count) {
        CHECK(tick(6h, reports).empty());
    }
    CHECK(tick(6h, reports).size() == 1);
}

}  // namespace
}  // namespace chesshive::hive
