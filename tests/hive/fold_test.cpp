#include "hive_fixtures.hpp"
#include "support/catch.hpp"

namespace chesshive::hive {
namespace {

TEST_CASE("the earliest move wins unless a rival's line is more than three plies longer") {
    const auto against = [](std::string_view rival) {
        return spelled(Pool{}.add("d4", 0, birch).add(rival, 10, alder).fold());
    };
    CHECK(against("e4") == "d4");
    CHECK(against("e4 e5 Nf3 Nc6") == "d4");
    CHECK(against("e4 e5 Nf3 Nc6 Bb5") == "e4 e5 Nf3 Nc6 Bb5");
}

TEST_CASE("equal stamps go to the lower address") {
    CHECK(spelled(Pool{}.add("d4", 0, birch).add("e4", 0, alder).fold()) == "e4");
}

TEST_CASE("one move from two nodes is credited to the earlier, and replies to either stand") {
    const Line line = Pool{}.add("e4 e5", 10, alder).add("e4", 0, birch).fold();
    CHECK(spelled(line) == "e4 e5");
    CHECK(line.at(1).byline.node == birch);
    CHECK(line.at(2).byline.node == alder);
}

TEST_CASE("a move counts only if it is legal and leads to its own FEN") {
    Pool pool;
    pool.add("e4", 0, alder).add("d4", 5, birch);
    SECTION("a false FEN") {
        pool.by_ply[1][0].position = line_of("e3").replay().position();
    }
    SECTION("an illegal move") {
        pool.by_ply[1][0].notation = "e5";
    }
    CHECK(spelled(pool.fold()) == "d4");
}

TEST_CASE("a move waits for the one before it") {
    CHECK(spelled(Pool{}.add("e4 e5 Nf3", 0, alder, 2).fold()).empty());
}

TEST_CASE("a line stops at its ending") {
    const Line line = Pool{}.add("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4", 0, alder).fold();
    CHECK(line.length() == 8);
    CHECK(line.end == Ending{chess::Status::DrawRepetition});
}

TEST_CASE("a seal stands without its moves, and against any rival") {
    Pool pool;
    pool.add("d4 d5 c4 e6 Nc3 Nf6", -100, birch).add("e4 e5 Nf3", 0, birch, 3);
    Seal seal{{1}, {1}, line_of("e4 e5").plies};
    CHECK(spelled(pool.fold(seal)) == "e4 e5 Nf3");
    CHECK(pool.fold(seal).sealed_plies == 2);

    seal.end = Ending{chess::Status::Abandoned};
    CHECK(spelled(pool.fold(seal)) == "e4 e5");
    CHECK(pool.fold(seal).final);
}

TEST_CASE("the longest seal counts, not the newest") {
    const Seal longer{{1}, {1}, line_of("e4 e5").plies};
    const Seal ended{{1}, {9}, line_of("e4").plies, Ending{}};
    CHECK(rank(longer, hash("a")) > rank(ended, hash("b")));
    CHECK(rank(ended, hash("a")) > rank({{1}, {10}, ended.plies}, hash("b")));
}

}  // namespace
}  // namespace chesshive::hive
