// A member can make others store only so much, and what they refuse is made up for later.
#include "hive/wire.hpp"
#include "modes_fixtures.hpp"
#include "node/mail/post.hpp"
#include "node/sync/intake.hpp"
#include "node/sync/repair.hpp"
#include "simulator/forgery.hpp"
#include "store/limits.hpp"

namespace chesshive::sim {
namespace {

namespace limits = store::limits;

struct Crowded : Three {
    // As if the member had sent the holder so much before.
    void take_up(Station& holder, const std::string& kind, std::int64_t amount) {
        holder.change([&](node::WriteTransaction& update) {
            return update.holdings.of(member.address(), kind).amount = amount;
        });
    }

    std::int64_t held(const std::string& kind) {
        return store::Holdings{other.store.database}.of(member.address(), kind).amount;
    }

    std::string body_of(const hive::Statement& statement) {
        return member.change([&](node::WriteTransaction& update) {
            return compact_form(sign(update, statement, update.signing_key()));
        });
    }

    // Returns how many are kept.
    int offer(const std::vector<hive::Statement>& statements) {
        return other.change([&](node::WriteTransaction& update) {
            int kept = 0;
            for (const auto& each : statements) {
                kept += receive_relayed(update, body_of(each)) ? 1 : 0;
            }
            return kept;
        });
    }

    Station& member = world[1];
    Station& other = world[2];
};

TEST_CASE_METHOD(Crowded, "moves that are in no line are kept only within the quota") {
    hive::MoveMade idle = some_move(member, {1});
    obeyed("Ann", "MOVE 1 e4");
    SECTION("dormant ones") {
        idle.game = {500};
    }
    SECTION("rivals") {
        world.exchange();
        world.now += 1min;
    }
    SECTION("ones behind a seal") {
        world.pass(20h);
        REQUIRE(other.store.games.summary({1})->sealed_plies == 1);
    }
    take_up(other, "moves", limits::idle_moves.at_first - 3);
    CHECK(offer({idle, idle, idle, idle, idle}) == 3);
    CHECK(held("moves") == limits::idle_moves.at_first);
    world.now += 24h;
    CHECK(offer(std::vector<hive::Statement>(150, idle)) == limits::idle_moves.each_day);
}

TEST_CASE_METHOD(Crowded, "a backlog of real play earns its own quota as it is tossed") {
    take_up(other, "moves", limits::idle_moves.at_first - 1);
    std::vector<hive::Statement> backlog;
    for (int game = 1; game <= 5; ++game) {
        backlog.emplace_back(some_move(member, {game}));
    }
    CHECK(offer(backlog) == 5);
}

TEST_CASE_METHOD(Crowded, "a seal makes up for a move that was over the quota") {
    take_up(other, "moves", 2 * limits::events.at_first);
    obeyed("Ann", "MOVE 1 e4", 1);
    world.exchange();
    CHECK(game("1", 2)["plies"] == 0);
    CHECK_CONTAINS(other.log.notes, "has used all its quota here, which is 50000 moves for now");
    world.pass(24h);
    CHECK(game("1", 2)["plies"] == 1);
}

TEST_CASE_METHOD(Crowded, "an entry that was over the quota comes by repair, and others at once") {
    take_up(other, "entries of chat", limits::events.at_first);
    obeyed("Ann", "SAY 1 Too much", 1);
    obeyed("Ann", "VOTE V1 e4", 1);
    obeyed("Bob", "SAY 1 From elsewhere", 0);
    world.exchange();
    CHECK(game("1", 2)["comments"].size() == 1);
    CHECK(game("V1", 2)["ballot"]["total"] == 1);
    world.pass(72h);
    CHECK(game("1", 2)["comments"].size() == 2);
}

TEST_CASE_METHOD(Crowded, "a member's seals wait only up to so many bytes") {
    const hive::Seal seal{{1}, {1}};
    REQUIRE(offer({seal}) == 1);
    const auto size = held("bytes of charters and seals");
    take_up(other, "bytes of charters and seals", limits::ruling_bytes.at_first - size * 5 / 2);
    CHECK(offer({seal, seal, seal, seal}) == 2);
}

TEST_CASE_METHOD(Crowded, "a rebuild counts what is held as the tosses did") {
    obeyed("Ann", "MOVE 1 e4", 1);
    obeyed("Ann", "SAY 1 Hello", 1);
    obeyed("Ann", "SAY 1 Again", 1);
    world.exchange();
    for (int round = 0; round < 2; ++round) {
        CHECK(held("moves") == 1);
        CHECK(held("entries of chat") == 2);
        other.change([](node::WriteTransaction& update) {
            update.rebuild();
            return true;
        });
    }
}

TEST_CASE_METHOD(Crowded, "the longest honest report is kept, and a longer one is not") {
    auto report = own_report(node::ReadTransaction{member.node});
    report.boards.resize(hive::limits::boards, report.boards.front());
    for (auto& [mode, spans] : report.modes) {
        spans.assign(48, {world.now, 1'000'000, UINT32_MAX});
    }
    auto& peers = other.store.peers;
    CHECK(peers.record_report(member.address(), report, world.now));
    report.modes["chat"].resize(10'000);
    CHECK(!peers.record_report(member.address(), report, world.now));
    CHECK(peers.report(member.address())->report.modes.at("chat").size() == 48);
}

TEST_CASE_METHOD(Crowded, "only a member's latest parts are kept") {
    for (int number = 0; number < limits::parts + 5; ++number) {
        other.store.peers.add_part(member.address(), {hive::hash(std::to_string(number)), 1, 2});
    }
    CHECK(other.store.database.first<int>("SELECT count(*) FROM parts") == limits::parts);
}

}  // namespace
}  // namespace chesshive::sim
