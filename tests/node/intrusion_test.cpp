// Nothing gets in that shouldn't.
#include "engine/notation.hpp"
#include "hive/wire.hpp"
#include "node_fixtures.hpp"
#include "store/limits.hpp"

namespace chesshive::sim {
namespace {

TEST_CASE_METHOD(SmallHive, "no false or misplaced event changes a board") {
    play(birch, 2, "f3 e5 g4 Qh4");
    world.exchange();
    const std::string before = cedar.history({});
    const hive::SigningKey& birchs_key = birch.keys.newest();
    const hive::SigningKey strangers_key{hive::Seed{}};
    nlohmann::json move = fields_of(birch, some_move(birch, {1}));
    const auto with = [&](const nlohmann::json& changes, const hive::SigningKey& key) {
        move.update(changes);
        return signed_body(move, key);
    };

    std::string body;
    SECTION("a changed byte") {
        body = signed_body(move, birchs_key);
        body.replace(body.find("Somebody"), 1, "T");
    }
    SECTION("a signature by another key") {
        body = signed_body(move, strangers_key);
    }
    SECTION("a key that the charter does not list") {
        body = with({{"key", strangers_key.public_key().text()}}, strangers_key);
    }
    SECTION("another hive's event") {
        body = with({{"hive", hive::HiveId{}.text()}}, birchs_key);
    }
    SECTION("a member posing as another node") {
        body = with({{"node", alder.address().text()}}, birchs_key);
    }
    SECTION("a member's seal and charter, in the arbiter's name or its own") {
        auto charter = *node::ReadTransaction{birch.node}.charter();
        charter.boards = 9;
        charter.serial += 100;
        move = fields_of(birch,
                         GENERATE_COPY(hive::Statement{charter},
                                       hive::Statement{hive::Seal{{1}, {4}, {}, hive::Ending{}}}));
        body = with({{"node", GENERATE("999:1/1", "999:1/2")}}, birchs_key);
    }
    SECTION("a false FEN") {
        body = with({{"board_fen", "4k3/8/8/8/8/8/8/QQQQK3 b - - 0 1"}}, birchs_key);
    }
    SECTION("a move after the end") {
        body = with({{"game_id", 2}, {"move_number", 3}}, birchs_key);
    }
    SECTION("a far game") {
        body = with({{"game_id", GENERATE(std::int64_t{1} << 40, 2'000'000'000, 0)}}, birchs_key);
    }
    SECTION("a member's move with its signature taken off") {
        body = move.dump();
    }
    receive(cedar, body, birch.address());
    CHECK(cedar.history({}) == before);

    receive(cedar, signed_body(fields_of(birch, some_move(birch, {1})), birchs_key));
    CHECK(summary(cedar, 1).plies == 1);
}

TEST_CASE_METHOD(SmallHive, "an old charter, sent again, brings back nobody") {
    const auto old_charter =
        alder.store.events.at(alder.store.events.active_range().charter.value());
    REQUIRE(alder.change(
        [&](node::WriteTransaction& update) { return expel(update, birch.address()); }));
    Station& newcomer = world.add_station();
    world.exchange();
    receive(newcomer, hive::lay_out(compact_form(old_charter)));
    CHECK(node::ReadTransaction{newcomer.node}.charter()->member(birch.address()) == nullptr);
}

TEST_CASE_METHOD(SmallHive, "a stranger's moves are kept only up to a cap") {
    nlohmann::json move = fields_of(birch, some_move(birch, {1}));
    move.erase("hive");
    for (int count = 0; count < store::limits::waiting_per_node + 10; ++count) {
        move["sequence"] = count;
        world.inject(cedar, move.dump());
    }
    world.visit(cedar);
    CHECK(cedar.store.events.waiting_by_node().at(hub_address) == store::limits::waiting_per_node);
    CHECK(summary(cedar, 1).plies == 0);
}

// SQLite counts the steps of its programs, which measures work without a clock.
std::int64_t work_of_a_move(SmallHive& hive, std::string_view move) {
    const auto before = hive.cedar.store.database.steps_taken();
    hive.play(hive.cedar, 1, move);
    hive.world.visit(hive.cedar);
    return hive.cedar.store.database.steps_taken() - before;
}

void send_tree(SmallHive& hive, const chess::Position& position, hive::Ply ply, int depth) {
    for (const auto move : depth > 0 ? position.legal_moves() : chess::MoveList{}) {
        const hive::MoveMade made{
            {1}, ply, {"Gardener", hub_address}, to_san(position, move), position.after(move)};
        const auto body = signed_body(fields_of(hive.birch, made), hive.birch.keys.newest());
        hive.world.inject(hive.alder, body);
        hive.world.inject(hive.cedar, body);
        send_tree(hive, made.position, ply + 1, depth - 1);
    }
}

TEST_CASE_METHOD(SmallHive, "neither dormant moves nor a tree of rivals slows a node for good") {
    play(cedar, 1, "e4 e5");
    world.pass(24h);
    const auto usual = work_of_a_move(*this, "Nf3");

    nlohmann::json dormant = fields_of(birch, some_move(birch, {2}));
    for (int game = 100; game < 600; ++game) {
        dormant["game_id"] = game;
        world.inject(cedar, signed_body(dormant, birch.keys.newest()));
    }
    send_tree(*this, *chess::Position::from_fen(summary(cedar, 1).fen), 4, 2);
    world.pass(24h);
    REQUIRE(summary(cedar, 1).sealed_plies == 5);
    CHECK(active(cedar) == "1 2 3 4 5");
    CHECK(work_of_a_move(*this, some_move(cedar, {1}).notation) < 2 * usual);
}

}  // namespace
}  // namespace chesshive::sim
