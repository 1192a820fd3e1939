// A backup holds the whole home, and goes back whatever is left of it.
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/home.hpp"
#include "modes/credits/grants.hpp"
#include "node/players/people.hpp"
#include "node/players/sign_in.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;

struct BackedUp {
    BackedUp() {
        write_file(sysop.home / "templates/text/who.txt", "Mine");
        play("Ann", "e4");
        sysop({"backup", backup});
    }

    void play(const std::string& player, const std::string& move) const {
        sysop({"move", "1", move, "--player", player});
    }

    // Says whether it was done.
    bool change(
        const std::function<bool(node::WriteTransaction&, const hive::Player& ann)>& work) const {
        cli::Home home{{.home = sysop.home, .now = sysop.now}};
        return transact(home.node, [&](node::WriteTransaction& update) {
            return work(update, local_player(update, "Ann"));
        });
    }

    void send_mail(const std::string& from, const std::string& text) {
        sysop.receive(from, text);
        sysop({"run", "--no-publish"});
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
    CHECK(read_file(sysop.home / "templates/text/who.txt") == "Mine");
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

TEST_CASE_METHOD(BackedUp, "what a restore replaced can be restored, with its last moves") {
    std::string log;
    copy_file(database, sysop.scratch / "killed");
    {
        const store::Store open{database, store::Database::Open::Existing};
        play("Bob", "e5");
        log = read_file(sysop.home / "chesshive.db-wal");
    }
    rename(sysop.scratch / "killed", database);
    write_file(sysop.home / "chesshive.db-wal", log);
    sysop({"restore", backup});
    sysop({"restore", sysop.home / "before-restore/chesshive.db"});
    CHECK_CONTAINS(sysop({"pgn", "1"}), "e5");
}

TEST_CASE_METHOD(BackedUp, "a damaged database does not replace a good backup") {
    const std::string good = read_file(backup);
    store::Database{database, store::Database::Open::Existing}.run_script(
        GENERATE("UPDATE events SET text = replace(text, 'Ann', 'Anm')",
                 "UPDATE events SET signature = zeroblob(64) WHERE text LIKE '%Ann%'",
                 "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 2); CREATE INDEX i ON t (a); "
                 "PRAGMA writable_schema = ON; "
                 "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i'"));
    const auto outcome = sysop.attempt({"backup", backup});
    CHECK(outcome.exit_code == 65);
    CHECK_CONTAINS(outcome.errors, database.string() + " is damaged");
    CHECK((read_file(backup) == good));
}

TEST_CASE_METHOD(BackedUp, "a backup whose last write fails does not replace a good one") {
    const std::string good = read_file(backup);
    const Path trace = sysop.scratch / "trace";
    const auto traced = [&](Arguments command) {
        command.insert(command.begin(),
                       {program_path("strace"), "--output=" + trace.string(), "--quiet=all",
                        "--env=ASAN_OPTIONS=detect_leaks=0", "--trace=pwrite64"});
        std::ranges::copy(sysop.command({"backup", backup}), std::back_inserter(command));
        return run_program({command}).exit_code;
    };
    REQUIRE(traced({}) == 0);
    const auto writes = std::ranges::count(read_file(trace), '\n');
    for (const auto first : {writes / 2, writes - 10, writes}) {
        write_file(backup, good);
        CHECK(traced({"--inject=pwrite64:error=ENOSPC:when=" + std::to_string(first) + '+'}) == 74);
        CHECK((read_file(backup) == good));
    }
}

TEST_CASE_METHOD(BackedUp, "a restore brings back no password, link or session") {
    std::string link;
    std::string ended;
    std::string present;
    change([&](auto& update, const auto& ann) {
        update.store.passwords.set(ann, "old");
        link = cut(issue_link(update, ann, std::chrono::hours{1}), '=').second;
        ended = start_session(update, ann);
        return true;
    });
    sysop({"backup", backup});
    change([&](auto& update, const auto& ann) {
        update.store.passwords.set(ann, "new");
        present = open_session(update, link).value();
        close_session(update, ended);
        return true;
    });
    const std::string left = GENERATE("whole", "damaged elsewhere", "garbage", "a copy", "nothing");
    CAPTURE(left);
    if (left == "damaged elsewhere") {
        const auto page = store::Database{database, store::Database::Open::Existing}.first<int>(
            "SELECT rootpage - 1 FROM sqlite_master WHERE name = 'events'");
        write_file(database, read_file(database).replace(*page * 4096L, 4096, 4096, 'x'));
    } else if (left == "nothing") {
        remove_all(sysop.home);
    } else if (left != "whole") {
        write_file(database, left == "a copy" ? read_file(backup) : left);
    }
    const bool is_known = left == "whole" || left == "damaged elsewhere";
    CHECK((sysop({"restore", backup}).find("all are void") == std::string::npos) == is_known);
    change([&](auto& update, const auto& ann) {
        CHECK(update.store.passwords.of(ann).value_or("none") == (is_known ? "new" : "none"));
        CHECK(!open_session(update, link));
        CHECK(!session_holder(update, ended));
        CHECK(session_holder(update, present).has_value() == is_known);
        return true;
    });
}

TEST_CASE_METHOD(BackedUp, "an old database gives no secret to a newer backup, nor a copied one") {
    change([](auto& update, const auto& ann) {
        update.store.passwords.set(ann, "old");
        return true;
    });
    const std::string old = read_file(database);
    play("Bob", "e5");
    sysop({"backup", backup});
    SECTION("restored over it") {
        write_file(database, old);
        sysop({"restore", backup});
    }
    SECTION("copied by hand") {
        write_file(database, read_file(backup));
    }
    CHECK(!change([](auto& update, const auto& ann) { return has_password(update, ann); }));
}

TEST_CASE_METHOD(BackedUp, "a restore brings back no key, and leaves its owner protected") {
    const auto new_key = [&] {
        send_mail("Cy", "PROTECT");
        return store::Database{database, store::Database::Open::Existing}
            .first<std::string>(
                "SELECT 'KEY ' || key || char(10) FROM mail_users WHERE name = 'Cy'")
            .value();
    };
    const std::string old = new_key();
    send_mail("Cy", old + "MOVE 2 e4");
    sysop({"backup", backup});
    send_mail("Cy", old + "UNPROTECT");
    std::string key = new_key();
    send_mail("Cy", key + "HELP");
    const bool is_lost = GENERATE(false, true);
    if (is_lost) {
        remove(database);
    }
    sysop({"restore", backup});
    send_mail("Cy", old + "MOVE 3 d4");
    CHECK(sysop.json({"show", "3"})["plies"] == 0);
    key = is_lost ? new_key() : key;
    send_mail("Cy", key + "MOVE 3 d4");
    CHECK(sysop.json({"show", "3"})["plies"] == 1);
}

TEST_CASE_METHOD(BackedUp, "a restore puts back the settings, and keeps the present passwords") {
    const Path config = sysop.home / "chesshive.conf";
    const Path binkd = sysop.home / "binkd.conf";
    const auto edit = [](const Path& file, const std::string& from, const std::string& to) {
        std::string text = read_file(file);
        write_file(file, text.replace(text.find(from), from.size(), to), Keeping::Secret);
    };
    sysop.configure("web_secret = the-one-that-leaked\nbbs_name = The Rookery");
    sysop({"backup", backup});
    const std::string secret = GENERATE("", "Web-Secret=the-one-that-is-new");
    edit(config, "web_secret = the-one-that-leaked", secret);
    edit(config, ",PW", ",NEW");
    edit(binkd, " PW ", " NEW ");
    const std::string present = read_file(binkd);
    edit(config, "\nbbs_name = The Rookery", "");
    sysop({"restore", backup});
    CHECK(read_file(config).find("leaked") == std::string::npos);
    CHECK_CONTAINS(read_file(config), secret + "\nbbs_name = The Rookery");
    CHECK_CONTAINS(read_file(config), "link = 999:1/100,NEW");
    CHECK(read_file(binkd) == present);
}

TEST_CASE_METHOD(BackedUp, "a home that is restored at another path has binkd follow it") {
    const std::string made = read_file(sysop.home / "binkd.conf");
    const Path first_home = sysop.home;
    for (const Path& home : {sysop.scratch / "Ann's chess", first_home}) {
        const Path former = std::exchange(sysop.home, home);
        remove_all(former);
        sysop({"restore", backup});
        CHECK(read_file(home / "binkd.conf").find(former) == std::string::npos);
        CHECK(is_directory(home / "binkd/outbound"));
        sysop({"backup", backup});
    }
    CHECK(read_file(sysop.home / "binkd.conf") == made);
}

TEST_CASE_METHOD(BackedUp, "in a hive of one, a grant is paid once whatever a restore loses") {
    const auto sell = [&](const std::string& request) {
        return change([&](auto& update, const auto& ann) {
            return modes::credits::grant_once(update, ann, 10, request);
        });
    };
    const auto sell_as_in_0_2_0 = [&](const std::string& request) {
        sell("");
        change([&](auto& update, const auto& ann) {
            update.store.database.run("INSERT INTO paid_requests VALUES (?)",
                                      ann.key() + ' ' + request);
            return true;
        });
    };
    sell_as_in_0_2_0("1");
    sell("2");
    sysop({"backup", backup});
    GENERATE(false, true) ? sell_as_in_0_2_0("3") : (void)sell("3");
    if (GENERATE(false, true)) {
        remove_all(sysop.home);
    }
    sysop({"restore", backup});
    for (const char* const request : {"1", "2", "3", "3"}) {
        sell(request);
    }
    sysop({"run", "--no-publish"});
    CHECK(sysop.json({"credits", "--player", "Ann"})["balance"] == 30);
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
