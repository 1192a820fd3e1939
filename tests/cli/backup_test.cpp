// A backup holds the whole home, and goes back whatever is left of it.
#include "base/files.hpp"
#include "store/store.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;

struct BackedUp {
    BackedUp() {
        write_file(sysop.home / "templates/text/own.txt", "Mine");
        play("Ann", "e4");
        sysop({"backup", backup});
    }

    void play(const std::string& player, const std::string& move) const {
        sysop({"move", "1", move, "--player", player});
    }

    Sysop sysop;
    Path backup = sysop.scratch / "backup";
    Path database = sysop.home / "chesshive.db";
};

TEST_CASE_METHOD(BackedUp, "a home that is lost comes back whole") {
    const std::string key = read_file(sysop.home / "chesshive.key");
    const std::string game = sysop({"pgn", "1"});
    CHECK(status(backup).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    remove_all(sysop.home);
    sysop({"restore", backup});
    CHECK(read_file(sysop.home / "chesshive.key") == key);
    CHECK(read_file(sysop.home / "templates/text/own.txt") == "Mine");
    CHECK(sysop({"pgn", "1"}) == game);
    CHECK_EMPTY(sysop.attempt({"run"}).errors);
    CHECK(exists(sysop.home / "site/index.html"));
    CHECK(sysop({"doctor"}) == "All is well.\n");
}

TEST_CASE_METHOD(BackedUp,
                 "a restore waits for users, leaves no stale log, and keeps a newer key") {
    const std::string game = sysop({"pgn", "1"});
    std::string stale;
    {
        const store::Store open{database, store::Database::Open::Existing};
        play("Bob", "e5");
        stale = read_file(sysop.home / "chesshive.db-wal");
        CHECK(sysop.attempt({"restore", backup}).exit_code == 75);
    }
    sysop({"rotate-key"});
    const std::string key = read_file(sysop.home / "chesshive.key");
    REQUIRE(!stale.empty());
    write_file(sysop.home / "chesshive.db-wal", stale);
    CHECK_CONTAINS(sysop({"restore", backup}), "before-restore");
    CHECK(read_file(sysop.home / "before-restore/chesshive.db-wal") == stale);
    CHECK(read_file(sysop.home / "chesshive.key") == key);
    CHECK(sysop({"pgn", "1"}) == game);
    CHECK_CONTAINS(sysop({"verify"}), "All is sound");
    CHECK_CONTAINS(sysop({"restore", backup}), "before-restore-2");
}

TEST_CASE_METHOD(BackedUp, "a damaged backup is refused, and the home is left alone") {
    play("Bob", "e5");
    const std::string whole = read_file(backup);
    for (const auto& bytes :
         {std::string{}, std::string{"No backup"}, whole.substr(0, whole.size() / 2)}) {
        write_file(backup, bytes);
        CHECK(sysop.attempt({"restore", backup}).exit_code == 65);
        CHECK_CONTAINS(sysop({"pgn", "1"}), "e5");
    }
    CHECK(!exists(sysop.home / "before-restore"));
}

TEST_CASE_METHOD(BackedUp, "a backup that fails leaves no file") {
    const Path folder = sysop.scratch / "shelf";
    write_file(folder / "taken/file", "");
    CHECK(sysop.attempt({"backup", folder / "taken"}).exit_code != 0);
    CHECK(std::distance(fs::directory_iterator{folder}, {}) == 1);
}

TEST_CASE_METHOD(BackedUp, "verify finds an index that differs from its table") {
    {
        store::Database damaged{database, store::Database::Open::Existing};
        damaged.run_script(
            "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 2); CREATE INDEX i ON t (a); "
            "PRAGMA writable_schema = ON; "
            "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i'");
    }
    const auto verify = sysop.attempt({"verify"});
    CHECK(verify.exit_code == 65);
    CHECK_CONTAINS(verify.errors, "index");
}

}  // namespace
}  // namespace chesshive::test
