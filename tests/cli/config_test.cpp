#include "cli/config.hpp"

#include "base/failure.hpp"
#include "support/catch.hpp"

namespace chesshive::cli {
namespace {

std::string refusal_of(const std::string& lines) {
    try {
        parse_config("address = 999:1/1.9\n" + lines, "/hive");
    } catch (const Failure& failure) {
        return failure.what();
    }
    return "accepted";
}

TEST_CASE("a config is read as editors save it and people type it") {
    const auto config = parse_config(
        "\xEF\xBB\xBF; note\r\nAddress=999:1/1.9@lab\r\n\tlink = 999:1/1, PW  # boss\r\n"
        "open-enrolment\u00A0=\u00A0Yes\rsite = \"my site\"",
        "/hive");
    CHECK(config.node.links.self == Address{999, 1, 1, 9});
    CHECK(config.node.links.all.at(0).password == "PW");
    CHECK(config.node.open_enrolment);
    CHECK(config.site.folder == "/hive/my site");
}

TEST_CASE("a wrong setting is refused with its file, its key and what would be right") {
    CHECK(refusal_of("timzone = UTC") ==
          "/hive/chesshive.conf: \"timzone\" is not a setting; the nearest is \"timezone\"");
    CHECK(cli::parse_config("address = 9:9/9\ntimezone = utc", "/hive").node.timezone == "UTC");
    CHECK_CONTAINS(refusal_of("timezone = Mars"), "timezone: \"Mars\" is not a time zone");
    CHECK_CONTAINS(refusal_of("min_active_games = 0"), "from 1 to 100");
    CHECK_CONTAINS(refusal_of("max_active_games = 2"), "less than min_active_games");
    CHECK_CONTAINS(refusal_of("address = 999:1/2"), "set twice");
    CHECK_CONTAINS(refusal_of("link 999:1/1,SECRET"), "line 2");
    CHECK_LACKS(refusal_of("link 999:1/1,SECRET"), "SECRET");
}

}  // namespace
}  // namespace chesshive::cli
