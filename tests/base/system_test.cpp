#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive {

TEST_CASE("a file is written whole and read back within a limit") {
    const test::Scratch scratch;
    write_file(scratch / "deep/file", "12345");
    CHECK(read_file_up_to(scratch / "deep/file", 5) == "12345");
    CHECK_FALSE(read_file_up_to(scratch / "deep/file", 4));
    CHECK_FALSE(read_file_up_to("/dev/zero", 4));
    CHECK_THROWS_AS(read_file(scratch / "deep"), Failure);
}

TEST_CASE("a moved file never replaces another") {
    const test::Scratch scratch;
    write_file(scratch / "bad/a.pkt", "first");
    write_file(scratch / "a.pkt", "second");
    CHECK(read_file(move_into(scratch / "a.pkt", scratch / "bad")) == "second");
    CHECK(read_file(scratch / "bad/a.pkt") == "first");
}

TEST_CASE("a lock has one holder at a time") {
    const test::Scratch scratch;
    auto first = lock_file(scratch / "lock", Duration{0});
    CHECK(first.has_value());
    CHECK_FALSE(lock_file(scratch / "lock", Duration{0}).has_value());
    first.reset();
    CHECK(lock_file(scratch / "lock", Duration{0}).has_value());
}

TEST_CASE("a program is fed, heard and held to its time limit") {
    CHECK(run_program({.arguments = {"cat"}, .input = "$HOME"}).output == "$HOME");
    CHECK(run_program({.arguments = {"sleep", "60"}, .time_limit = Duration{0}}).timed_out);
    CHECK_CONTAINS(run_program({.arguments = {"/no/such"}}).errors, "cannot start /no/such");
}

}  // namespace chesshive
