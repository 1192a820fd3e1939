// What a sysop meets before the program: the packages that it needs, and its installation.
#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

TEST_CASE("a system without apt is told which packages it needs, and the build stops") {
    const auto exit = run_program({{"env", "PATH=/nowhere", source_path("cmake/install-packages"),
                                    "libsodium-dev", "esbuild"}});
    CHECK(exit.exit_code == 1);
    CHECK_CONTAINS(exit.errors, "libsodium-dev esbuild");
}

TEST_CASE("the crontab that is installed runs the program that is installed") {
    const Scratch prefix;
    const auto installing = run_program(
        {{"cmake", "--install", Path{CHESSHIVE_PROGRAM}.parent_path(), "--prefix", prefix.path()}});
    REQUIRE(installing.exit_code == 0);
    const std::string crontab = read_file(prefix / "share/doc/chesshive/cron/crontab");
    const Path program{words(split(trim(crontab), '\n').back()).at(5)};
    CHECK(program == prefix / "bin/chesshive");
    CHECK(run_program({{program, "--version"}}).output == chesshive({"--version"}).output);
    CHECK(exists(prefix / "share/doc/chesshive/copyright"));
}

}  // namespace
}  // namespace chesshive::test
