#include "node_fixtures.hpp"
#include "tosser/compose.hpp"

namespace chesshive::sim {
namespace {

constexpr Address anns_point{999, 2, 115, 3};

ftn::PackedMessage netmail(const Station& to, const std::string& name, const std::string& text) {
    return ftn::compose_netmail({anns_point, "Ann", "Chess", text, {}, 1},
                                {name, to.address(), ftn::Charset::cp437()});
}

std::string packet(const ftn::PacketHeader& header, const ftn::PackedMessage& message) {
    return ftn::write_packet(header, {}, pack_message(message));
}

TEST_CASE_METHOD(SmallHive, "a bad packet is kept whole with its cause, and the run goes on") {
    birch.settings.links.all[0].password = "SECRET";
    const auto message = netmail(birch, "chesshive", "MOVE 1 d4");
    const std::string good = packet({hub_address, birch.address(), "SECRET"}, message);
    const auto [bad, cause] = GENERATE_COPY(table<std::string, std::string>(
        {{good.substr(0, good.size() - 9), "cut"},
         {packet({hub_address, {999, 1, 2}, "GUESS"}, message), "is wrong"},
         {packet({anns_point, {999, 1, 2}, "SECRET"}, message),
          "999:2/115.3, which is not a link"}}));
    birch.mailbox.deliver(bad);
    birch.mailbox.deliver(
        packet({hub_address, birch.address(), "SECRET"}, netmail(birch, "ChessHive", "MOVE 2 e4")));
    world.visit(birch);
    CHECK(birch.mailbox.bad == std::vector{bad});
    CHECK_CONTAINS(birch.log.warnings, cause);
    CHECK_LACKS(birch.log.notes + birch.log.warnings, "GUESS");
    CHECK(moves(birch, 1).empty());
    CHECK(moves(birch, 2) == "e4");
}

TEST_CASE_METHOD(SmallHive, "other programs' echomail is passed over in silence, and not kept") {
    std::uint32_t serial = 0;
    birch.log.notes.clear();
    for (const std::string& area : {birch.settings.echo, std::string{"CHAT"}}) {
        for (const std::string& text :
             {std::string{"Hello"}, std::string{R"({"type":"move","game_id":1})"},
              std::string(300'000, 'x')}) {
            world.hub.hold(
                birch, ftn::compose_echomail({anns_point, "Ann", "Hi", text, {}, ++serial}, area));
        }
    }
    world.hub.hold(birch, netmail(birch, "ChessHive", "MOVE 1 e4"));
    world.visit(birch);
    CHECK(birch.mailbox.aside.empty());
    CHECK_EMPTY(birch.log.warnings);
    CHECK_LACKS(birch.log.notes, "ignored echomail");
    CHECK(moves(birch, 1) == "e4");
}

TEST_CASE_METHOD(SmallHive, "netmail that is not ours is set aside as it came") {
    const std::vector others{netmail(birch, "Sysop", "MOVE 1 e4"),
                             netmail(cedar, "ChessHive", "MOVE 1 e4")};
    for (const auto& message : others) {
        world.hub.hold(birch, message);
    }
    world.visit(birch);
    REQUIRE(birch.mailbox.aside.size() == 1);
    CHECK(ftn::read_packet(birch.mailbox.aside[0])->messages == others);
    CHECK(moves(birch, 1).empty());
}

TEST_CASE_METHOD(SmallHive, "netmail that comes twice is played and answered once") {
    for (int count = 0; count < 2; ++count) {
        world.hub.hold(birch, netmail(birch, "ChessHive", "MOVE 3 1. e4"));
        world.visit(birch);
    }
    REQUIRE(world.hub.netmail.size() == 1);
    CHECK(world.hub.netmail[0].recipient == anns_point);
    CHECK_CONTAINS(world.hub.netmail[0].text, "You played 1. e4 in game 3");
}

TEST_CASE_METHOD(SmallHive, "the echo is forwarded once to the other links") {
    constexpr Address downlink{999, 7, 7};
    birch.settings.links.all.push_back({downlink});
    birch.can_send = false;
    const auto message =
        ftn::compose_echomail({anns_point, "Ann", "Hi", "Hello", {}, 2}, "commchess_sync");
    for (int count = 0; count < 2; ++count) {
        world.hub.hold(birch, message);
        world.visit(birch);
    }
    REQUIRE(birch.mailbox.outbox.size() == 1);
    CHECK(birch.mailbox.outbox[0].link == downlink);
    CHECK_CONTAINS(birch.mailbox.outbox[0].packet, "SEEN-BY: 1/2 1000 7/7\r\x01PATH: 1/2\r");
}

}  // namespace
}  // namespace chesshive::sim
