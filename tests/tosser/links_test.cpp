#include "base/text.hpp"
#include "mail_fixtures.hpp"
#include "support/catch.hpp"
#include "tosser/echo.hpp"

namespace chesshive::ftn {
namespace {

Links hub() {
    return {at("999:1/5"),
            {{at("999:1/100"), "Secret"}, {at("999:2/7")}, {at("999:1/5.1")}, {at("21:2/7")}}};
}

TEST_CASE("a link is read as sysops write it") {
    const auto link =
        *Link::parse(GENERATE("999:1/100,PW", " 999:1/100.0@lab , PW ", "999:1/100 PW"));
    CHECK(link.address == at("999:1/100"));
    CHECK(link.password == "PW");
}

TEST_CASE("a password that no packet can hold is refused, and not repeated") {
    const auto link = Link::parse("999:1/100,TWELVELETTER");
    REQUIRE(!link);
    CHECK_CONTAINS(link.error().message, "holds only 8");
    CHECK_LACKS(link.error().message, "TWELVE");
}

TEST_CASE("a packet must come from a link, with its password, to this node") {
    const auto cause = [](const PacketHeader& header) {
        const auto checked = hub().authenticate(header);
        return checked ? "from " + checked->origin.text() : checked.error().message;
    };
    CHECK(cause(hop()) == "from 999:1/100");
    CHECK(cause({{0, 1, 100}, {0, 1, 5}, "secret"}) == "from 999:1/100");
    CHECK_CONTAINS(cause({at("999:1/100"), at("999:1/5"), "guess"}),
                   "password from 999:1/100 is wrong");
    CHECK_CONTAINS(cause({at("999:1/100"), at("999:1/5")}), "is missing");
    CHECK_CONTAINS(cause({at("999:1/100.1"), at("999:1/5"), "secret"}),
                   "999:1/100.1, which is not a link");
    CHECK_CONTAINS(cause({at("999:2/7"), at("999:1/6")}), "addressed to 999:1/6");
}

TEST_CASE("netmail goes to a direct link, or its boss, or else the uplink") {
    const Links links = hub();
    CHECK(links.route(at("999:1/5.1"))->address == at("999:1/5.1"));
    CHECK(links.route(at("999:2/7.4"))->address == at("999:2/7"));
    CHECK(links.route(at("2:2/7"))->address == at("999:1/100"));
    CHECK(links.route(at("999:1/5.2")) == nullptr);
}

TEST_CASE("an AKA takes mail, and faces its own network") {
    Links links = hub();
    links.akas = {at("21:9/9"), at("21:2/5")};
    links.former = {at("2:2/5")};
    CHECK(links.facing(at("21:2/8")) == at("21:2/5"));
    CHECK(links.facing(at("21:3/8")) == at("21:9/9"));
    CHECK(links.facing(at("2:2/7")) == at("999:1/5"));
    CHECK(links.route(at("21:2/8"))->address == at("21:2/7"));
    CHECK(links.route(at("21:2/5.3")) == nullptr);
    CHECK(links.authenticate({at("21:2/7"), at("21:9/9")}));
    CHECK(links.authenticate({at("21:2/7"), at("2:2/5")}));
    CHECK(!links.authenticate({at("21:2/7"), at("21:2/6")}));
    CHECK(distribute(packed("AREA:X\rtext\r"), at("999:1/100"), links).back().message.text ==
          "AREA:X\rtext\rSEEN-BY: 2/5 7\r\001PATH: 2/5\r");
}

TEST_CASE("a point's boss may write from its own AKA, with the same password") {
    const Links links{at("999:1/100.9"), {{at("999:1/100"), "PW"}}, {at("21:4/7.9")}};
    CHECK(links.authenticate({at("21:4/7"), at("21:4/7.9"), "PW"})->origin == at("999:1/100"));
    CHECK(!links.authenticate({at("21:4/7"), at("21:4/7.9"), "guess"}));
    CHECK(!links.authenticate({at("21:4/8"), at("21:4/7.9"), "PW"}));
}

TEST_CASE("echomail goes on to the links that lack it, with its kludges in place") {
    const std::string body = "AREA:X\r\001ODD: 1\rtext\r\r * Origin: x (999:3/3)\r";
    const auto copies =
        distribute(packed(body + "SEEN-BY: 1/5 100 2/7\rSEEN-BY: 3/3\r\001PATH: 3/3 1/100\r"),
                   at("999:1/100"), hub());
    REQUIRE(copies.size() == 2);
    CHECK(copies[0].link == at("999:1/5.1"));
    CHECK(copies[0].message.text == body + "SEEN-BY: 1/5 100 2/7 3/3\r\001PATH: 3/3 1/100 5\r");
    CHECK(copies[1].link == at("21:2/7"));
    CHECK(copies[1].message.text == body + "SEEN-BY: 2/7\r\001PATH: 3/3 1/100 5\r");
}

TEST_CASE("a point lists its boss, and starts the path with it") {
    const auto copies =
        distribute(packed("AREA:X\rtext\r"), {}, {at("999:1/100.9"), {{at("999:1/100")}}});
    CHECK(copies.at(0).message.text == "AREA:X\rtext\rSEEN-BY: 1/100\r\001PATH: 1/100\r");
}

TEST_CASE("a long SEEN-BY is sorted into short lines that each restate the net") {
    std::string seen = "AREA:X\rtext\rSEEN-BY: 5020/2000";
    for (int node = 1999; node > 1950; --node) {
        seen += ' ' + std::to_string(node);
    }
    const std::string text = distribute(packed(seen), at("999:1/100"), hub()).at(0).message.text;
    CHECK_CONTAINS(text, "SEEN-BY: 1/5 100 2/7 5020/1951 1952 ");
    for (const auto line : split(text, '\r')) {
        CHECK(line.size() <= 79);
        CHECK((!line.starts_with("SEEN-BY") || words(line).at(1).find('/') != std::string::npos));
    }
}

}  // namespace
}  // namespace chesshive::ftn
