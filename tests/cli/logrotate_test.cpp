// Logs do not grow for ever. logrotate is given the package's file, with only the home and its
// owner changed.
#include <fmt/format.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <regex>

#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

TEST_CASE("logrotate turns the log over, and the next line starts a new one") {
    Sysop sysop;
    const std::string owner =
        fmt::format("su {} {}", ::getpwuid(::geteuid())->pw_name, ::getgrgid(::getegid())->gr_name);
    std::string rules = read_file(source_path("cron/logrotate"));
    rules = std::regex_replace(rules, std::regex{"/var/lib/chesshive"}, sysop.home.string());
    rules = std::regex_replace(rules, std::regex{"su chesshive chesshive"}, owner);
    write_file(sysop.scratch / "rules", rules, Keeping::Secret);

    for (const auto* const player : {"Ann", "Bob"}) {
        sysop.receive(player, "HELP");
        sysop({"run"});
        REQUIRE(exists(sysop.home / "chesshive.log"));
        write_file(sysop.home / "binkd/binkd.log", "a call\n");
        const auto turn = run_program({{program_path("logrotate"), "--force", "--state",
                                        sysop.scratch / "state", sysop.scratch / "rules"}});
        CHECK_EMPTY(turn.errors);
        CHECK(!exists(sysop.home / "chesshive.log"));
    }
    CHECK(exists(sysop.home / "chesshive.log.1"));
    CHECK(exists(sysop.home / "chesshive.log.2.gz"));
    CHECK(exists(sysop.home / "binkd/binkd.log.2.gz"));
}

TEST_CASE("without logrotate, a run turns binkd's log over once it is long") {
    const Sysop sysop;
    sysop.configure("mailer = true");
    const Path log = sysop.home / "binkd/binkd.log";
    write_file(log, "a call\n");
    sysop({"run"});
    CHECK(exists(log));
    for (const char filling : {'a', 'b'}) {
        write_file(log, std::string(5 << 20, filling));
        CHECK_EMPTY(sysop.attempt({"run"}).errors);
        CHECK(!exists(log));
        CHECK(read_file(sysop.home / "binkd/binkd.log.old").front() == filling);
    }
}

}  // namespace
}  // namespace chesshive::test
