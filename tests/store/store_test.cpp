#include "store/store.hpp"

#include <map>
#include <random>
#include <set>

#include "base/failure.hpp"
#include "store/db/migrations.hpp"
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

std::vector<std::string> definitions_in(const Database& database) {
    return database.column<std::string>(
        "SELECT sql FROM sqlite_schema WHERE sql NOTNULL ORDER BY sql");
}

struct ReleasedDatabase {
    ReleasedDatabase() { copy(test::source_path("tests/releases/0.1.0/home/chesshive.db"), path); }

    test::Scratch scratch;
    Path path = scratch / "chesshive.db";
};

TEST_CASE_METHOD(ReleasedDatabase, "the first migration makes its tables just as 0.1.0 did") {
    Database made{":memory:", Database::Open::Create};
    migrations().front()(made);
    CHECK(definitions_in(made).size() == 32);
    CHECK(std::ranges::includes(definitions_in(Database{path, Database::Open::Existing}),
                                definitions_in(made)));
}

TEST_CASE_METHOD(ReleasedDatabase,
                 "what format 1 kept for a player at the point goes to the boss") {
    Database{path, Database::Open::Existing}.run_script(R"(
        INSERT INTO notices (player, name, text) VALUES
            ('999:1/100.9 flo', 'Flo', 'Hers'), ('999:1/100.90 flo', 'Flo', 'Another Flo''s');
        INSERT INTO memos VALUES ('solving', '999:1/100.9 flo', 'So far');
        INSERT INTO watching VALUES ('999:1/100.9 flo', 3), ('999:1/100 flo', 3), ('999:1/100.9 flo', 4);
    )");
    const hive::Player flo{"Flo", {999, 1, 100}};
    for (int opening = 0; opening < 2; ++opening) {
        const Store store{path, Database::Open::Existing};
        CHECK(store.database.first<int>("PRAGMA user_version") == std::ssize(migrations()));
        const auto notices = store.notifications.due(flo, Channel::Answer);
        REQUIRE(notices.size() == 1);
        CHECK(std::get<std::string>(notices[0].what.facts.at(0).value) == "Hers");
        CHECK(store.notifications.due({"Flo", {999, 1, 100, 90}}, Channel::Inbox).size() == 1);
        CHECK(store.database.first<std::string>("SELECT text FROM memos WHERE key = ?",
                                                flo.key()) == "So far");
        CHECK(store.mail_users.watched(flo) == std::vector<hive::GameId>{{3}, {4}});
    }
}

TEST_CASE("local tables take each step once, all or none, and refuse to go back") {
    Store store{":memory:", Database::Open::Create};
    auto& database = store.database;
    const Migration create = [](Database& to) { to.run_script("CREATE TABLE toys (steps TEXT)"); };
    const Migration fill = [](Database& to) { to.run("INSERT INTO toys VALUES ('filled')"); };
    const Migration fail = [](Database& to) { to.run("INSERT INTO nowhere VALUES (1)"); };
    const auto take = [&](const std::vector<Migration>& steps) {
        migrate(database, std::array{LocalTables{"toys", steps}, LocalTables{"toys", steps}});
        return database.column<std::string>("SELECT steps FROM toys").size();
    };
    CHECK(take({create}) == 0);
    CHECK_THROWS(take({create, fill, fail}));
    CHECK(take({create}) == 0);
    CHECK(take({create, fill}) == 1);
    CHECK(take({create, fill}) == 1);
    CHECK_THROWS_WITH(take({create}), test::contains("toys format 2; this one reads up to 1"));
}

TEST_CASE("format 2's people keep their mail, but for a gateway that a forger gave them") {
    const test::Scratch scratch;
    const Path path = scratch / "chesshive.db";
    copy(test::source_path("tests/releases/0.2.0/home/chesshive.db"), path);
    Database{path, Database::Open::Existing}.run_script(R"(
        INSERT INTO readers VALUES ('kay', 'Kay', 1, 'CP437', 'Eve', 'eve@x', 0, 'KEY', 1, NULL),
                                   ('gus', 'Gus', 1, 'CP437', 'UUCP', 'gus@x', 0, NULL, 0, 5);
        INSERT INTO namesakes VALUES (1, 'Queenie', 'Ann Lee');
    )");
    const Store store{path, Database::Open::Existing};
    CHECK(!store.mail_users.find("kay").value().contact.gateway);
    CHECK(store.proofs.mail_name_of("kay") == "Kay");
    CHECK(store.proofs.mail_name_of("999:1/100 hal") == "Hal");
    CHECK(store.mail_users.find_gated({0, 0, 0, 1}, {"CP437", "UUCP", "gus@x"}).value().digest_due);
    CHECK(!store.proofs.mail_name_of("gus"));
    CHECK(store.accounts.all().at(0).real.name == "Ann Lee");
}

TEST_CASE("a transaction that is not committed leaves nothing") {
    Store store{":memory:", Database::Open::Create};
    {
        const Transaction transaction{store.database, Transaction::Kind::Write};
        store.slots.set(slot::serial, 7);
    }
    CHECK(!store.slots.get(slot::serial));
}

TEST_CASE("a streak and a day's players equal a plain count, as moves come and go in any order") {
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
        REQUIRE(store.careers.hive_days({}, day, day).at(0).players ==
                (days.contains(day) ? 1 : 0));
    }
}

TEST_CASE("the week's figures equal a plain count") {
    Store store{":memory:", Database::Open::Create};
    std::mt19937 random{GENERATE(1U, 2U, 3U)};
    const auto some_day = [&] { return Day{std::chrono::days{20 + random() % 12}}; };
    std::multiset<std::tuple<std::string, Day, bool>> moves;
    for (int step = 0; step < 300; ++step) {
        const Day today = some_day();
        const std::tuple move{std::string(1, "ABCDEF"[random() % 6]), some_day(), step % 5 != 0};
        const auto& [name, day, is_ranked] = move;
        const bool removes = moves.contains(move) && random() % 4 != 0;
        const std::vector<hive::ScoredPly> plies{{1, "e2e4", "e4", {{name, {999, 1, 1}}}, day}};
        Tallies tallies{store.database};
        tallies.count({is_ranked ? 1U : 2U}, plies, removes ? -1 : +1, is_ranked);
        tallies.write();
        removes ? moves.erase(moves.find(move)) : moves.insert(move);

        std::set<std::string> players;
        std::map<std::string, int> scores;
        for (const auto& [who, when, counts] : moves) {
            if (when <= today && today - when < std::chrono::days{7}) {
                players.insert(who);
                if (counts) {
                    ++scores[who];
                }
            }
        }
        std::vector<std::pair<std::string, int>> expected{scores.begin(), scores.end()};
        std::ranges::stable_sort(expected, std::greater{}, &std::pair<std::string, int>::second);
        decltype(expected) week;
        for (const auto& standing : store.statistics.leaderboards(today, 10).week) {
            week.emplace_back(standing.player.name, standing.score);
        }
        REQUIRE(week == expected);
        REQUIRE(store.statistics.all_players_in_week(today) == std::ssize(players));
    }
}

}  // namespace
}  // namespace chesshive::store
