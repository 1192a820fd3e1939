#include "node_fixtures.hpp"

namespace chesshive::sim {
namespace {

Result<hive::PublicKey> admit(Station& arbiter, Address address, std::string_view digits = "") {
    return arbiter.change(
        [&](node::WriteTransaction& update) { return node::admit(update, address, digits); });
}

bool is_member(Station& station) {
    return node::ReadTransaction{station.node}.is_member();
}

// Another key that asks for an address.
Station& impostor_of(World& world, Address address) {
    Station& station = world.stations.emplace_back(address, world.random, world.now);
    join_hive(station.node, world.arbiter().invite());
    world.visit(station);
    station.is_down = true;
    return station;
}

TEST_CASE_METHOD(SmallHive, "a new node shows no games and takes no moves until it is admitted") {
    play(birch, 1, "e4");
    world.exchange();
    Station& dogwood = world.add_station();
    CHECK(active(dogwood).empty());
    CHECK_CONTAINS(admit(alder, dogwood.address()).error().message, "no join request");
    world.exchange();
    CHECK_CONTAINS(alder.log.warnings, fingerprint(dogwood.keys.newest().public_key()));
    CHECK(world.play(dogwood, {1}, "e5", "Dee").error().reason == hive::refusal::not_a_member);

    CHECK_CONTAINS(admit(birch, dogwood.address()).error().message, "only the arbiter");
    REQUIRE(admit(alder, dogwood.address()));
    world.exchange();
    CHECK(world.play(dogwood, {1}, "e5", "Dee"));
}

TEST_CASE_METHOD(SmallHive, "of two keys for one address the sysop must name one") {
    Station& dogwood = world.add_station();
    impostor_of(world, dogwood.address());
    world.exchange();
    CHECK_CONTAINS(admit(alder, dogwood.address()).error().message, "--fingerprint");
    const auto key = dogwood.keys.newest().public_key();
    CHECK(*admit(alder, dogwood.address(), ascii_upper(fingerprint(key).substr(0, 9))) == key);
}

TEST_CASE_METHOD(SmallHive, "open enrolment takes the first key, and never changes or readmits") {
    alder.settings.open_enrolment = true;
    Station& dogwood = world.add_station();
    world.exchange();
    CHECK(is_member(dogwood));

    const auto key = impostor_of(world, birch.address()).keys.newest().public_key();
    REQUIRE(alder.change(
        [&](node::WriteTransaction& update) { return expel(update, cedar.address()); }));
    world.pass(48h);
    CHECK(!node::ReadTransaction{alder.node}.charter()->counts(birch.address(), key));
    CHECK_CONTAINS(alder.log.warnings, "CHANGE ITS KEY");
    CHECK(!is_member(cedar));
}

TEST_CASE_METHOD(SmallHive, "expulsion keeps a member's sealed moves, and drops its others") {
    play(birch, 1, "e4");
    world.pass(24h);
    play(birch, 1, "e5");
    world.exchange();
    REQUIRE(alder.change(
        [&](node::WriteTransaction& update) { return expel(update, birch.address()); }));
    world.exchange();
    CHECK(moves(cedar, 1) == "e4");
    CHECK(moves(birch, 1) == "e4");
}

TEST_CASE_METHOD(SmallHive, "moves under a member's earlier key still count") {
    play(birch, 1, "e4");
    birch.keys.add(hive::Seed{});
    world.pass(31h);
    play(birch, 1, "e5");
    REQUIRE(admit(alder, birch.address()));
    world.exchange();
    CHECK(node::ReadTransaction{birch.node}.signing_key().public_key() ==
          birch.keys.newest().public_key());
    play(birch, 1, "Nf3");
    world.exchange();
    CHECK(moves(cedar, 1) == "e4 e5 Nf3");
}

TEST_CASE_METHOD(SmallHive, "an heir's word counts only where it is pinned") {
    play(cedar, 1, "f3 e5 g4 Qh4");
    world.pass(24h);
    REQUIRE(birch.change(node::take_over));
    birch.settings.rules.numbers["min_active_games"] = 6;
    world.exchange();
    CHECK(active(cedar) == "2 3 4 5 6");

    for (Station* station : {&alder, &cedar}) {
        REQUIRE(station->change(
            [&](node::WriteTransaction& update) { return pin_arbiter(update, birch.invite()); }));
        CHECK(active(*station) == "2 3 4 5 6 7");
        CHECK(summary(*station, 1).final);
    }
    CHECK(!node::ReadTransaction{alder.node}.is_arbiter());
}

}  // namespace
}  // namespace chesshive::sim
