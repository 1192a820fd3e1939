// Earning, spending and betting.
#include <numeric>

#include "../duels/duel_fixtures.hpp"
#include "modes/credits/bank.hpp"
#include "modes/credits/purchases.hpp"
#include "modes/credits/replay.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "simulator/economy.hpp"

namespace chesshive::sim {
namespace {

template <int Nodes>
struct Paying : Duelling<Nodes> {
    using Duelling<Nodes>::world;

    void grant(std::string_view name, int amount, std::size_t at = 0) {
        REQUIRE(world.order(world[at], "grant", {{{"amount", std::to_string(amount)}}}, name));
    }

    // Of the wallet at one node, as another has it.
    modes::credits::Amount balance(const std::string& name, std::size_t at = 0,
                                   std::size_t seen_at = 0) {
        check_the_books(world[seen_at]);
        const Address node = world[at].address();
        return modes::credits::balance_of(
            world[seen_at].store.database,
            modes::credits::wallet_of({{name, {999, 2, node.node}}, node}));
    }
};

using PayingAlone = Paying<1>;
using PayingThree = Paying<3>;

TEST_CASE("a sum is divided whole, and each share is within one of its due") {
    Random random{7};
    for (int round = 0; round < 1'000; ++round) {
        std::vector<modes::credits::Amount> weights(1 + random() % 9);
        std::ranges::generate(weights, [&] { return 1 + random() % 100; });
        const auto whole = std::reduce(weights.begin(), weights.end());
        const modes::credits::Amount sum = whole + static_cast<int>(random() % 500);
        const auto shares = modes::credits::divide(sum, weights);
        REQUIRE(std::reduce(shares.begin(), shares.end()) == sum);
        for (std::size_t index = 0; index < shares.size(); ++index) {
            REQUIRE(std::abs(shares[index] * whole - sum * weights[index]) <= whole);
        }
    }
}

TEST_CASE_METHOD(PayingAlone, "sealed moves, a mate and a streak earn, and self-play does not") {
    for (const auto& [name, move] :
         {std::pair{"Ann", "1 f3"}, {"Ann", "1 e5"}, {"Bob", "1 g4"}, {"Cy", "1 Qh4"}}) {
        obeyed(name, std::string{"MOVE "} + move);
    }
    CHECK(balance("Ann") == 0);
    world.pass(25h);
    CHECK(balance("Ann") == 1);
    CHECK(balance("Cy") == 11);
    obeyed("Bob", "MOVE 2 e4");
    obeyed("Bob", "VOTE V1 d4");
    world.pass(50h);
    CHECK(balance("Bob") == 1 + 1 + 2 + 1);
    CHECK_CONTAINS(told("Bob", "CREDITS"), "+2 4 Another day in a row");
}

TEST_CASE_METHOD(PayingAlone, "a streak earns where a move does not") {
    world[0].settings.rules.modes["move_reward"] = 0;
    world.pass(1h);
    for (const char* const move : {"MOVE 1 e4", "MOVE 2 e4"}) {
        obeyed("Ann", move);
        world.pass(24h);
    }
    world.pass(25h);
    CHECK(balance("Ann") == 2);
}

TEST_CASE_METHOD(PayingThree, "each solver earns, and the first has a bonus") {
    world.pass(7h);
    const auto answer =
        modes::Puzzle::latest(node::ReadTransaction{world[1].node}, modes::PuzzleKind::Mate, 1)
            .at(0)
            .answer();
    obeyed("Ann", "SOLVE " + answer, 1);
    obeyed("Bob", "SOLVE " + answer, 2);
    world.pass(20h);
    CHECK(balance("Ann", 1, 2) == 5);
    CHECK(balance("Bob", 2, 1) == 2);
}

TEST_CASE_METHOD(PayingThree,
                 "a bought move is capped, and refunded if it is displaced or unused") {
    CHECK_CONTAINS(refused("Ann", "BUY", 1), "costs 10 credits, and your balance is 0");
    grant("Ann", 35, 1);
    obeyed("Ann", "MOVE 1 e4", 1);
    obeyed("Ann", "MOVE 2 e4", 1);
    refused("Ann", "MOVE 3 e4", 1);
    obeyed("Ann", "BUY", 1);
    obeyed("Bob", "MOVE 3 d4", 2);
    obeyed("Ann", "MOVE 3 e4", 1);
    world.exchange();
    CHECK(balance("Ann", 1, 2) == 35);
    CHECK_CONTAINS(refused("Ann", "MOVE 4 e4", 1), "daily limit of 2");

    obeyed("Ann", "BUY", 1);
    obeyed("Ann", "BUY", 1);
    CHECK_CONTAINS(refused("Ann", "BUY", 1), "2 extra moves a day");
    obeyed("Ann", "MOVE 4 e4", 1);
    world.pass(32h);
    CHECK(balance("Ann", 1, 2) == 25 + 3);
}

TEST_CASE_METHOD(PayingThree, "winners share a pool by their stakes, and a late bet is void") {
    for (const std::size_t at : {0, 1, 2}) {
        grant("Cy", 200, at);
    }
    const std::string id = begin();
    play(id, "e4 e5");
    CHECK_CONTAINS(refused("Ann", "BET " + id + " WHITE 1", 1), "your own duel");
    CHECK_CONTAINS(refused("Cy", "BET " + id + " WHITE 101"), "may stake 100");
    obeyed("Cy", "BET " + id + " BLACK 10", 0);
    obeyed("Cy", "bet " + id + " 20 credits on black", 1);
    obeyed("Cy", "BET " + id + " DRAW 10", 2);
    world.exchange();
    CHECK(game(id, 2)["bets"]["verdicts"][2]["odds"] == "1.33");
    obeyed("Ann", "RESIGN " + id, 1);
    world.visit(world[1]);
    CHECK_CONTAINS(inbox("Cy", "pending", 1), "your bet on it is not settled yet");
    obeyed("Cy", "BET " + id + " BLACK 50", 2);
    world.pass(20h);
    CHECK_LACKS(inbox("Cy", "pending", 1), "your bet");
    CHECK(balance("Cy", 0, 2) == 204);
    CHECK(balance("Cy", 1, 2) == 206);
    CHECK(balance("Cy", 2, 1) == 190);
    CHECK_CONTAINS(told("Cy", "CREDITS", 2), "Void: it came after the pool had closed");
}

TEST_CASE_METHOD(PayingAlone, "a bettor moves only for their side, and an abandoned game refunds") {
    grant("Ann", 10);
    obeyed("Ann", "BET 1 BLACK 4");
    obeyed("Ann", "BET 2 DRAW 4");
    CHECK_CONTAINS(refused("Ann", "MOVE 1 e4"), "may not move for White");
    obeyed("Bob", "MOVE 1 e4");
    obeyed("Bob", "MOVE 2 e4");
    refused("Ann", "MOVE 2 e5");
    grant("Bob", 1);
    obeyed("Bob", "BET 2 BLACK 1");
    CHECK_CONTAINS(refused("Bob", "RESIGN 2"), "or resign for it");
    obeyed("Ann", "MOVE 1 e5");
    world.pass(std::chrono::days{9});
    CHECK(balance("Ann") == 10 + 1);
}

TEST_CASE_METHOD(PayingThree, "a credit that a restored node spends again is spent once") {
    grant("Ann", 10, 1);
    world.exchange();
    store::Store backup{":memory:", store::Database::Open::Create};
    world[1].store.database.copy_to(backup.database);
    obeyed("Ann", "BET 1 WHITE 10", 1);
    world.exchange();
    backup.database.copy_to(world[1].store.database);
    obeyed("Ann", "BET 2 WHITE 10", 1);
    world.pass(std::chrono::days{4});
    CHECK(balance("Ann", 1, 1) == 0);
    CHECK(game("1", 1)["bets"]["pool"] == 10);
    CHECK(game("2", 1)["bets"]["pool"] == 0);
    CHECK(economy_as_seen_in(node::ReadTransaction{world[1].node}) ==
          economy_as_seen_in(node::ReadTransaction{world[2].node}));
}

struct Selling : PayingThree {
    Selling() { world[1].store.database.copy_to(backup.database); }

    void restore() { backup.database.copy_to(world[1].store.database); }
    void sell(const std::string& request) {
        REQUIRE(
            world.order(world[1], "grant", {{{"amount", "10"}, {"request_id", request}}}, "Ann"));
    }

    void check_that_all_come_to(int expected) {
        world.pass(std::chrono::days{4});
        for (const std::size_t seen_at : {0, 1, 2}) {
            CHECK(balance("Ann", 1, seen_at) == expected);
        }
    }

    store::Store backup{":memory:", store::Database::Open::Create};
};

TEST_CASE_METHOD(Selling, "a grant that is sent again after a restore is paid once") {
    sell("order 1");
    world.exchange();
    restore();
    SECTION("after the hive has sent it back") {
        check_that_all_come_to(10);
        sell("order 1");
        CHECK(balance("Ann", 1, 1) == 10);
    }
    SECTION("before that") {
        world.now += 1h;
        sell("order 1");
        sell("order 1");
        CHECK(balance("Ann", 1, 1) == 10);
        check_that_all_come_to(10);
        CHECK_CONTAINS(told("Ann", "CREDITS", 1), "-10 10 Taken back");
        CHECK(modes::credits::moves_bought(node::ReadTransaction{world[1].node},
                                           {"Ann", {999, 2, 2}}) == 0);
    }
    SECTION("with the correction lost too") {
        world.now += 1h;
        sell("order 1");
        check_that_all_come_to(10);
        restore();
        sell("order 1");
    }
    sell("order 2");
    check_that_all_come_to(20);
}

TEST_CASE_METHOD(Selling, "a grant that was paid and spent twice is taken from later credits") {
    sell("order 1");
    obeyed("Ann", "BET 1 WHITE 10", 1);
    world.exchange();
    restore();
    world.now += 1h;
    sell("order 1");
    obeyed("Ann", "BET 2 WHITE 7", 1);
    check_that_all_come_to(0);
    sell("order 2");
    check_that_all_come_to(3);
}

TEST_CASE_METHOD(PayingAlone, "the wallets of two names that are joined become one") {
    grant("Ann", 30);
    grant("Queenie", 12);
    obeyed("Queenie", "BET 1 WHITE 2");
    REQUIRE(world[0].change([](node::WriteTransaction& update) {
        return join_names(update, {"Ann", {999, 2, 1}}, {"Queenie", {999, 2, 1}});
    }));
    world.pass(7h);
    CHECK(balance("Ann") == 40);
    CHECK(balance("Queenie") == 0);

    // Her bet binds her still, and what it wins follows.
    obeyed("Bob", "MOVE 1 e4");
    CHECK_CONTAINS(refused("Ann", "MOVE 1 f6"), "bet");
    obeyed("Cy", "MOVE 1 f6");
    obeyed("Di", "MOVE 1 d4");
    obeyed("Eve", "MOVE 1 g5");
    obeyed("Flo", "MOVE 1 Qh5");
    world.pass(25h);
    CHECK(balance("Ann") == 42);
    CHECK(balance("Queenie") == 0);
}

}  // namespace
}  // namespace chesshive::sim
