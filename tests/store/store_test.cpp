#include "store/store.hpp"

#include <random>
#include <set>

#include "base/failure.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::store {
namespace {

std::string failure_to_open(const Path& path) {
    const std::string before = read_file(path);
    try {
        const Store store{path, Database::Open::Existing};
    } catch (const Failure& failure) {
        CHECK(read_file(path) == before);
        return failure.what();
    }
    return "it opens";
}

TEST_CASE("a database that is newer, damaged or not ours is refused and left as it is") {
    const test::Scratch scratch;
    const Path path = scratch / "chesshive.db";
    {
        Store store{path, Database::Open::Create};
        CHECK(store.database.first<std::string>("PRAGMA journal_mode") == "wal");
    }
    CHECK(failure_to_open(path) == "it opens");

    Database{path, Database::Open::Existing}.run_script("PRAGMA user_version = 999");
    CHECK_CONTAINS(failure_to_open(path), "Upgrade ChessHive");

    Database{path, Database::Open::Existing}.run_script("PRAGMA application_id = 1");
    CHECK_CONTAINS(failure_to_open(path), "not a ChessHive database");

    write_file(path, std::string(5'000, 'x'));
    CHECK_CONTAINS(failure_to_open(path), "restore a backup");
}

TEST_CASE("a transaction that is not committed leaves nothing") {
    Store store{":memory:", Database::Open::Create};
    {
        const Transaction transaction{store.database, Transaction::Kind::Write};
        store.slots.set(slot::serial, 7);
    }
    CHECK(!store.slots.get(slot::serial));
}

TEST_CASE("a streak equals a plain count, as moves come and go in any order") {
    Store store{":memory:", Database::Open::Create};
    std::mt19937 random{GENERATE(1U, 2U, 3U)};
    const Day today{std::chrono::days{20}};
    std::multiset<Day> days;
    for (int step = 0; step < 300; ++step) {
        const Day day = today - std::chrono::days{random() % 8};
        const bool removes = days.contains(day) && random() % 3 != 0;
        const std::vector<hive::ScoredPly> plies{{1, "e2e4", "e4", {{"Ann", {999, 1, 1}}}, day}};
        Tallies tallies{store.database};
        tallies.count({1}, plies, removes ? -1 : +1);
        tallies.write();
        removes ? days.erase(days.find(day)) : days.insert(day);

        int streak = 0;
        const Day last = days.contains(today) ? today : today - std::chrono::days{1};
        while (days.contains(last - std::chrono::days{streak})) {
            ++streak;
        }
        const auto streaks = store.statistics.leaderboards(today, 1).streaks;
        REQUIRE((streaks.empty() ? 0 : streaks[0].score) == streak);
    }
}

}  // namespace
}  // namespace chesshive::store
