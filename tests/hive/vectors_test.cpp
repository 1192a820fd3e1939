// The vectors of docs/protocol.md. They were made with another library's JSON and Ed25519.
#include "hive/invite.hpp"
#include "hive_fixtures.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace chesshive::hive {
namespace {

std::string vectors() {
    const std::string page = read_file(test::source_path("docs/protocol.md"));
    return page.substr(page.find("## Test vectors"));
}

TEST_CASE("each event of the protocol page has the id and the signature that it shows") {
    const std::string page = vectors();
    std::vector<Event> events;
    for (auto at = page.find("```json"); at != std::string::npos; at = page.find("```json", at)) {
        at += 7;
        const auto event =
            read_event(page.substr(at, page.find("```", at) - at), HiveId{}, Address{999, 5, 5});
        REQUIRE(event);
        CHECK(is_authentic(*event));
        CHECK(page.substr(0, at).ends_with("`" + event->id.text() + "`.\n\n```json"));
        events.push_back(*event);
    }
    REQUIRE(events.size() == 4);
    CHECK_CONTAINS(page, "```text\n" + events[0].text + "\n```");
    CHECK(events[0].signature == test_key().sign(events[0].text));
    CHECK(events[1].as<Charter>()->counts(events[3].node, events[3].key));
    CHECK(spelled({events[2].as<Seal>()->plies}) == "f3 e5 g4 Qh4#");

    CHECK_CONTAINS(page, (Invite{HiveId{}, alder, test_key().public_key()}.text()));
    CHECK_CONTAINS(page, fingerprint(test_key().public_key()));
}

TEST_CASE("each fold of the protocol page gives the line that it shows") {
    const std::string page = vectors();
    const auto rows = split(trim(std::string_view{page}.substr(page.find("|---|"))), '\n');
    REQUIRE(rows.size() > 1);
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const auto cells = split(rows[row], '|');
        Pool pool;
        int second = 0;
        for (const auto rival : split(cells.at(2), ';')) {
            pool.add(rival, second += 100, alder);
        }
        CHECK(spelled(pool.fold(Seal{{1}, {1}, line_of(cells[1]).plies})) == trim(cells.at(3)));
    }
}

}  // namespace
}  // namespace chesshive::hive
