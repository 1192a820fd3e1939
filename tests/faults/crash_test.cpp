// Whatever befalls a run, the next clean one leaves the node as if nothing had.
#include <unistd.h>

#include <deque>
#include <random>
#include <regex>

#include "busy_run.hpp"
#include "support/catch.hpp"

namespace chesshive::test {
namespace {

Exit run_under(const Sysop& sysop, Arguments wrapper) {
    std::ranges::copy(sysop.command({"run"}), std::back_inserter(wrapper));
    return run_program({wrapper});
}

// Other threads write the pages. strace counts the calls of each apart.
enum class Threads { Main, All };

// strace does to one system call what `fault` says. Nothing if the run never came to that call.
std::optional<Exit> run_with_fault(const Sysop& sysop, const std::string& call,
                                   const std::string& fault, Threads threads = Threads::Main) {
    const Path trace = sysop.scratch / "trace";
    Arguments strace{program_path("strace"), "--output=" + trace.string(),
                     "--env=ASAN_OPTIONS=detect_leaks=0", "--trace=" + call,
                     "--inject=" + call + ':' + fault};
    if (threads == Threads::All) {
        strace.emplace_back("--follow-forks");
    }
    const auto outcome = run_under(sysop, strace);
    const std::string seen = read_file(trace);
    const bool struck =
        seen.find("INJECTED") != std::string::npos || seen.find("killed by") != std::string::npos;
    return struck ? std::optional{outcome} : std::nullopt;
}

// The database writes a great many pages, and the site a great many files.
int step_for(const std::string& call) {
    const bool is_common = call == "write" || call == "pwrite64" || call == "/^rename";
    return is_common && !is_soak() ? 13 : 1;
}

TEST_CASE_METHOD(BusyRun, "a run is killed at each write, sync, rename and unlink in turn") {
    const auto threads = GENERATE(Threads::Main, Threads::All);
    for (const std::string call :
         {"write", "pwrite64", "fsync", "fdatasync", "/^rename", "/^unlink"}) {
        if (threads == Threads::All && call != "write" && call != "/^rename") {
            continue;
        }
        int turn = 1;
        for (;; turn += step_for(call)) {
            CAPTURE(call, turn);
            reset();
            if (!run_with_fault(sysop, call, "signal=KILL:when=" + std::to_string(turn), threads)) {
                break;
            }
            CHECK_EMPTY(recover());
        }
        CHECK(turn > 1);
    }
}

TEST_CASE_METHOD(BusyRun, "a run is killed at random, and so is the run that would mend it") {
    std::vector<std::pair<std::string, int>> moments;
    for (const std::string call : {"write", "pwrite64", "fdatasync", "/^rename", "/^unlink"}) {
        reset();
        run_with_fault(sysop, call, "signal=KILL:when=65535");
        const auto calls = std::ranges::count(read_file(sysop.scratch / "trace"), '\n') - 1;
        moments.emplace_back(call, calls);
    }
    std::mt19937 random{1};
    int killed_twice = 0;
    for (int round = 0; round < (is_soak() ? 500 : 10); ++round) {
        reset();
        const auto kill_at_random = [&] {
            const auto& [call, count] = moments.at(random() % moments.size());
            const std::string turn = std::to_string(1 + random() % count);
            UNSCOPED_INFO(call << ' ' << turn);
            return run_with_fault(sysop, call, "signal=KILL:when=" + turn).has_value();
        };
        CAPTURE(round);
        CHECK(kill_at_random());
        // The second has less to do, and may be done before its moment comes.
        killed_twice += kill_at_random() ? 1 : 0;
        CHECK_EMPTY(recover());
    }
    CHECK(killed_twice >= 3);
}

TEST_CASE_METHOD(BusyRun, "the disk fills at each write in turn") {
    for (const std::string call : {"write", "pwrite64"}) {
        int stopped = 0;
        for (int turn = 1;; turn += step_for(call)) {
            CAPTURE(call, turn);
            reset();
            // The error itself is told by a write.
            const auto outcome = run_with_fault(
                sysop, call,
                "error=ENOSPC:when=" + std::to_string(turn) + (call == "write" ? "" : "+"),
                Threads::All);
            if (!outcome) {
                break;
            }
            if (outcome->exit_code != 0) {
                ++stopped;
                CHECK(outcome->exit_code == 74);
                const bool is_telling_struck = std::regex_search(
                    read_file(sysop.scratch / "trace"), std::regex{R"(write\(2,.*INJECTED)"});
                CHECK((is_telling_struck || outcome->errors.find("space") != std::string::npos));
            }
            CHECK_EMPTY(recover());
        }
        CHECK(stopped > 0);
    }
}

TEST_CASE_METHOD(BusyRun, "write permission is taken away") {
    using std::filesystem::perm_options;
    using std::filesystem::perms;
    for (const char* const place : {".", "chesshive.db", "chesshive.log", "inbound", "bad",
                                    "outbox/999.1.100.0", "site", "site/games", "bulletins"}) {
        CAPTURE(place);
        reset();
        permissions(sysop.home / place, perms::owner_write, perm_options::remove);
        // Root obeys permissions only once it has given up its powers.
        const auto outcome = run_under(
            sysop, ::getuid() == 0 ? Arguments{"setpriv", "--bounding-set=-all"} : Arguments{});
        const std::string name = place;
        const bool is_vital = name == "." || name == "chesshive.db" || name.starts_with("site");
        CHECK(outcome.exit_code == (is_vital ? 77 : 0));
        CHECK_CONTAINS(outcome.errors, sysop.home.string());
        permissions(sysop.home / place, perms::owner_write, perm_options::add);
        CHECK_EMPTY(recover());
    }
}

TEST_CASE_METHOD(BusyRun, "runs that start at once take turns") {
    for (int round = 0; round < (is_soak() ? 50 : 2); ++round) {
        reset();
        std::deque<Process> runs;
        for (int count = 0; count < 6; ++count) {
            runs.emplace_back(Invocation{sysop.command({"run"})});
        }
        for (auto& run : runs) {
            CHECK(run.wait().exit_code == 0);
        }
        CHECK_EMPTY(recover());
    }
}

TEST_CASE_METHOD(BusyRun, "a damaged or newer database is refused, and nothing is changed") {
    reset();
    const Path database = sysop.home / "chesshive.db";
    const std::string whole = read_file(database);
    const auto with = [&](std::size_t at, const std::string& bytes) {
        return std::string{whole}.replace(at, bytes.size(), bytes);
    };
    constexpr std::size_t page = 4096;
    constexpr std::size_t version_at = 63;
    for (const auto& [bytes, advice] : std::vector<std::pair<std::string, std::string>>{
             {"", "restore a backup"},
             {"Not a database at all", "restore a backup"},
             {whole.substr(0, whole.size() / 2), "restore a backup"},
             {with(100, std::string(200, 'x')), "restore a backup"},
             {with(whole.size() / page / 2 * page, std::string(page, 'x')), "restore a backup"},
             {with(version_at, "\x7F"), "Upgrade ChessHive"}}) {
        write_file(database, bytes);
        const auto before = files_under(sysop.home);
        for (const char* const command : {"run", "games", "rebuild"}) {
            const auto outcome = sysop.attempt({command});
            CHECK(outcome.exit_code == 65);
            CHECK_CONTAINS(outcome.errors, advice);
        }
        CHECK((files_under(sysop.home) == before));
    }
}

}  // namespace
}  // namespace chesshive::test
