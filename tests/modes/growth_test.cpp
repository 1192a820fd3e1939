// A run does no more work after a long past than after a short one. SQLite counts the steps of its
// programs, which measures that without a clock.
#include "modes_fixtures.hpp"
#include "node/sync/repair.hpp"
#include "node/sync/spans.hpp"
#include "past/past.hpp"
#include "site/publish.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

struct WithAPast : Alone {
    explicit WithAPast(const past::Shape& shape) : kind(shape.kind) {
        station.runs_when_idle = true;
        world.now += 12 * 24h;
        past::fill(station.node, shape);
        // The first writes the site, and the second checks what it wrote.
        work_of_a_run();
        work_of_a_run();
    }

    std::int64_t work_of_a_run() {
        const auto before = station.store.database.steps_taken();
        world.visit(station);
        site::publish(station.node, templates, {scratch / "site", scratch / "bulletins"});
        return station.store.database.steps_taken() - before;
    }

    std::int64_t work_of_a_command() {
        const auto events = station.store.events.last();
        station.mailbox.deliver(past::request(station.node, kind, 0));
        const auto work = work_of_a_run();
        REQUIRE(station.store.events.last() > events);
        return work;
    }

    std::int64_t work_of_a_tick() {
        world.now += 6h;
        return work_of_a_run();
    }

    std::string kind;
    Station& station = world.arbiter();
    test::Scratch scratch;
};

TEST_CASE("the work of a run does not grow with the past") {
    // Each shorter past fills every list that has a greatest length.
    const auto [few, many] = GENERATE(table<past::Shape, past::Shape>({
        {{"votes", 400, 50}, {"votes", 2'000, 250}},
        {{"comments", 1'600, 400}, {"comments", 4'800, 1'200}},
        {{"solves", 200, 50}, {"solves", 2'000, 500}},
        {{"bets", 200, 100}, {"bets", 2'000, 1'000}},
    }));
    INFO(few.kind);
    WithAPast shorter{few};
    WithAPast longer{many};
    for (const auto work :
         {&WithAPast::work_of_a_run, &WithAPast::work_of_a_command, &WithAPast::work_of_a_tick}) {
        CHECK(10 * (longer.*work)() < 11 * (shorter.*work)());
    }
}

TEST_CASE("a move's run only ranks the week's players, at a few steps for each") {
    WithAPast smaller{{.kind = "crowd", .count = 200, .moves = 1'400}};
    WithAPast larger{{.kind = "crowd", .count = 1'400, .moves = 1'400}};
    CHECK(larger.work_of_a_command() - smaller.work_of_a_command() < 80 * (1'400 - 200));
}

TEST_CASE("an idle run reads no player and no finished duel") {
    const auto [few, many] = GENERATE(table<past::Shape, past::Shape>({
        {{"players", 20, 14, 14}, {"players", 500, 14, 14}},
        {{"duels", 20, 50}, {"duels", 200, 50}},
    }));
    INFO(few.kind);
    CHECK(10 * WithAPast{many}.work_of_a_run() < 11 * WithAPast{few}.work_of_a_run());
}

// Of one that lacks all but the latest entries, and of one that lacks none.
std::int64_t work_of_answering(int comments) {
    Alone hive;
    Station& station = hive.world.arbiter();
    past::fill(station.node, {"comments", comments, comments / 10});
    const node::ReadTransaction state{station.node};
    const auto before = station.store.database.steps_taken();
    auto report = own_report(state);
    CHECK(entries_lacking(state, report).empty());
    CHECK(agrees_on(state, report, "chat"));
    report.modes["chat"] = {{Time{}}};
    CHECK(entries_lacking(state, report).size() == 100);
    return station.store.database.steps_taken() - before;
}

TEST_CASE("reports are made and answered without reading every entry") {
    CHECK(work_of_answering(4'000) < 2 * work_of_answering(400));
}

}  // namespace
}  // namespace chesshive::sim
